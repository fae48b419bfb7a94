"""What comes in is parsed once, at the door, with errors that name the field."""

from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from gridclaim.core.errors import FormatError, quoted
from gridclaim.formats.syntax.fields import JsonObject
from gridclaim.play.match.seats import Seat

_EXPECTED = {
    "string_type": "text",
    "string_unicode": "valid text",
    "int_type": "a whole number",
    "float_type": "a number",
    "bool_type": "true or false",
    "list_type": "a list",
    "model_type": "an object",
}


class Incoming(BaseModel):
    """Nothing is converted, unknown fields are ignored, and null counts as absent."""

    model_config = ConfigDict(strict=True, frozen=True, defer_build=True)

    @classmethod
    def parse(cls, data: JsonObject) -> Self:
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise FormatError(_explained(error.errors()[0])) from None

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: object) -> object:
        return (
            {key: value for key, value in data.items() if value is not None}
            if isinstance(data, dict)
            else data
        )


class SeatChoice(Incoming):
    """A `friend`'s seat stays open for whoever has the invitation."""

    name: str = ""
    color: str = ""
    level: int | None = None
    friend: bool = False

    @property
    def seat(self) -> Seat:
        return Seat(self.name, self.color, self.level)


def _explained(problem: ErrorDetails) -> str:
    *outer, last = problem["loc"] or ("the message",)
    name = f'each of "{outer[-1]}"' if isinstance(last, int) else f'"{last}"'
    if problem["type"] == "missing":
        return f"{name} is missing"
    expected = _EXPECTED.get(problem["type"]) or problem.get("ctx", {}).get("expected")
    return f"{name} {f'must be {expected}' if expected else 'is wrong'}, not {quoted(problem['input'])}"
