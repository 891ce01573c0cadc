"""The tokens of links and seats. They are kept in the night's log, so that they outlive the server."""

import hashlib
import secrets
from typing import Final, Literal, TypeAlias

from rankhands._night.night import Night

Link: TypeAlias = Literal["join", "host", "watch"]
LINKS: Final[tuple[Link, ...]] = ("join", "host", "watch")
_TOKEN_BYTES: Final = 16


class Links:
    """The three links of a night, and who holds which seat."""

    def __init__(self, night: Night, site: str) -> None:
        self._night, self._site = night, site
        for link in LINKS:
            if link not in night.keys:
                night.set_key(link, secrets.token_urlsafe(_TOKEN_BYTES))

    def url(self, link: Link, page: str | None = None) -> str:
        """A link in full; or another page, opened with that link's token."""
        return f"{self._site}/{page or link}/{self._night.keys[link]}"

    def link_of(self, token: str) -> Link | None:
        """Which link has this token."""
        return next((link for link in LINKS if _same(token, self._night.keys[link])), None)

    def give_seat(self, name: str) -> str:
        """A new token for a seat. The log gets only its digest."""
        token = secrets.token_urlsafe(_TOKEN_BYTES)
        self._night.set_key(f"seat {name}", digest(token))
        return token

    def free_seat(self, name: str) -> None:
        """The next person to type this name gets the seat."""
        self._night.set_key(f"seat {name}", None)

    def is_taken(self, name: str) -> bool:
        """Whether somebody holds this seat's token."""
        return f"seat {name}" in self._night.keys

    def was_given(self, name: str, seat: str | None) -> bool:
        """Whether this is the digest of the last token for that name."""
        return seat is not None and self._night.keys.get(f"seat {name}") == seat

    def holders(self) -> dict[str, str]:
        """The people at the table, by the digests of their tokens."""
        keys = self._night.keys
        return {keys[f"seat {name}"]: name for name in self._night.people if self.is_taken(name)}


def digest(token: str) -> str:
    """What is kept of a seat's token."""
    return hashlib.sha256(_bytes(token)).hexdigest()


def _same(one: str, other: str) -> bool:
    return secrets.compare_digest(_bytes(one), _bytes(other))


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")
