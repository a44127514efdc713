"""Numbers that remember how they were worked out."""

from typing import NamedTuple


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def minus(amount: int) -> str:
    """The number with a real minus sign."""
    return str(amount).replace("-", "−")


def half(amount: int) -> int:
    """Half, rounded away from zero."""
    return (amount + 1) // 2 if amount >= 0 else amount // 2


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def ordinal(count: int) -> str:
    words = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
    return words[count - 1] if count <= len(words) else f"number {count}"


class Term(NamedTuple):
    operator: str
    amount: int
    why: str


class Number(NamedTuple):
    """A value and its terms, which apply from left to right."""

    value: int
    terms: tuple[Term, ...]

    @staticmethod
    def of(value: int, why: str) -> "Number":
        return Number(value, (Term("", value, why),))

    def plus(self, amount: int, why: str) -> "Number":
        if not amount:
            return self
        term = Term("+" if amount > 0 else "−", abs(amount), why)
        return Number(self.value + amount, (*self.terms, term))

    def times(self, factor: int, why: str) -> "Number":
        return Number(self.value * factor, (*self.terms, Term("×", factor, why)))

    def halved(self, why: str) -> "Number":
        return self.divided(2, why)

    def divided(self, divisor: int, why: str) -> "Number":
        """Rounded away from zero."""
        share = -(-abs(self.value) // divisor)
        return Number(share if self.value > 0 else -share, (*self.terms, Term("÷", divisor, why)))

    @property
    def modified(self) -> bool:
        return len(self.terms) > 1

    def explain(self) -> str:
        text = ""
        added = False
        for operator, amount, why in self.terms:
            if added and operator in ("×", "÷"):
                text = f"({text})"
            added = operator in ("+", "−")
            text = " ".join(filter(None, (text, operator, minus(amount), why)))
        return text

    def __str__(self) -> str:
        return f"{self.explain()} = {minus(self.value)}" if self.modified else self.explain()
