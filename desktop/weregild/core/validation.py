"""Turns pydantic's complaints into sentences for the GM."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from weregild.core.errors import Refusal

M = TypeVar("M", bound=BaseModel)

_WORDING = {
    "int_parsing": "must be a whole number",
    "int_parsing_size": "is far too large",
    "int_type": "must be a whole number",
    "int_from_float": "must be a whole number",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "string_too_short": "cannot be empty",
    "string_too_long": "can be at most {max_length:,} characters long",
    "too_long": "can hold at most {max_length} entries",
}


def explain(error: ValidationError) -> str:
    first = error.errors()[0]
    names = [part for part in first["loc"] if isinstance(part, str) and part != "[key]"]
    field = (names[-1] if names else "that").replace("_", " ")
    field = field[:1].upper() + field[1:80]
    context = first.get("ctx", {})
    if first["type"] == "value_error":
        return f"{field}: {context['error']}."
    if wording := _WORDING.get(first["type"]):
        return f"{field} {wording.format(**context)}."
    return f"{field}: {first['msg']}."


def checked(model: type[M], data: Any) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise Refusal(explain(error)) from None
