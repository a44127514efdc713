"""Numbers that remember how they were worked out."""

from functools import lru_cache, partial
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
    """A value, its last term, and the number that the term was applied to."""

    value: int
    operator: str
    amount: int
    why: str
    before: "Number | tuple[()]"

    @staticmethod
    def of(value: int, why: str) -> "Number":
        return _number((value, "", value, why, ()))

    @property
    def terms(self) -> tuple[Term, ...]:
        """They apply from left to right."""
        last = Term(self.operator, self.amount, self.why)
        return (*self.before.terms, last) if isinstance(self.before, Number) else (last,)

    def plus(self, amount: int, why: str) -> "Number":
        if not amount:
            return self
        sign = "+" if amount > 0 else "−"
        return _number((self.value + amount, sign, abs(amount), why, self))

    def times(self, factor: int, why: str) -> "Number":
        return _number((self.value * factor, "×", factor, why, self))

    def halved(self, why: str) -> "Number":
        return self.divided(2, why)

    def divided(self, divisor: int, why: str) -> "Number":
        """Rounded away from zero."""
        share = -(-abs(self.value) // divisor)
        return _number((share if self.value > 0 else -share, "÷", divisor, why, self))

    @property
    def modified(self) -> bool:
        return bool(self.operator)

    def explain(self) -> str:
        return _explained(self)

    def __str__(self) -> str:
        return f"{self.explain()} = {minus(self.value)}" if self.operator else self.explain()


# A named tuple's own constructor takes twice as long, and every sum is a chain of these.
_number = partial(tuple.__new__, Number)


@lru_cache(maxsize=2048)
def _explained(number: Number) -> str:
    text = ""
    added = False
    for operator, amount, why in number.terms:
        if added and operator in ("×", "÷"):
            text = f"({text})"
        added = operator in ("+", "−")
        text = " ".join(filter(None, (text, operator, minus(amount), why)))
    return text
