"""What a browser sends: a JSON object, each of whose fields is checked as it is read."""

import json
from typing import Any, Final, Self

from rankhands._base.errors import PokerError, shown

_LONGEST_TEXT: Final = 400


class Message:
    """An object from a client, who may have put anything in it."""

    def __init__(self, fields: object) -> None:
        if not isinstance(fields, dict):
            raise PokerError("a message must be a JSON object")
        self._fields: dict[str, Any] = fields

    @classmethod
    def read(cls, text: str | None) -> Self:
        """None stands for a frame that is not text."""
        try:
            fields = json.loads(text or "")
        except (ValueError, RecursionError):
            fields = None
        return cls(fields)

    def text(self, key: str) -> str:
        """A text that must be there."""
        value = self._fields.get(key)
        if not isinstance(value, str) or len(value) > _LONGEST_TEXT:
            raise self._fault(key, f"text of at most {_LONGEST_TEXT} characters")
        return value

    def optional_text(self, key: str) -> str | None:
        """None if it is missing or empty."""
        return None if self._fields.get(key) is None else self.text(key).strip() or None

    def flag(self, key: str) -> bool:
        """False if it is missing."""
        value = self._fields.get(key, False)
        if not isinstance(value, bool):
            raise self._fault(key, "true or false")
        return value

    def number(self, key: str, least: int, most: int) -> int | None:
        """A whole number, or None if it is missing."""
        value = self._fields.get(key)
        if value is not None and not (type(value) is int and least <= value <= most):
            raise self._fault(key, f"a whole number from {least} to {most}")
        return value

    def parts(self, key: str, most: int) -> list["Message"]:
        """A list of objects."""
        value = self._fields.get(key)
        if not isinstance(value, list) or len(value) > most:
            raise self._fault(key, f"a list of at most {most}")
        return [Message(each) for each in value]

    def _fault(self, key: str, wanted: str) -> PokerError:
        return PokerError(f"{key} is {shown(self._fields.get(key))}, but must be {wanted}")
