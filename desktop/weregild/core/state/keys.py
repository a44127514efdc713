"""The key that picks each character."""

import unicodedata
from string import ascii_uppercase, digits

_DIGITS = digits[1:] + "0"
# N is always Next, and O would be taken for a zero.
_LETTERS = ascii_uppercase.replace("N", "").replace("O", "")


def free_key(taken: str, name: str) -> str:
    """Orc 2 gets 2 and Orc chief gets C, where they are free."""
    words = unicodedata.normalize("NFKD", name).upper().split()
    if words[-1].isdigit():
        wanted = {"10": "0"}.get(words[-1], words[-1] if len(words[-1]) == 1 else "")
        wanted += _DIGITS + _LETTERS[::-1]
    else:
        first_word = name.split()[-1][0].isupper()
        initials = [word[0] for word in (words if first_word else reversed(words))]
        wanted = "".join(c for c in (*initials, *"".join(words)) if c in _LETTERS)
        wanted += _LETTERS + _DIGITS
    return next((key for key in wanted if key in _DIGITS + _LETTERS and key not in taken), "")
