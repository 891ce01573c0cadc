"""One browser's socket: what waits to be sent to it, and how fast it may speak."""

import asyncio
import json
import time
from collections import deque
from collections.abc import Callable, Mapping
from typing import Final

from starlette.websockets import WebSocket

from rankhands._web.links import Link

LONGEST_MESSAGE: Final = 8192
"""In bytes."""
MESSAGES_A_SECOND: Final = 10
MESSAGES_AT_ONCE: Final = 60
_MOST_WAITING: Final = 2 * MESSAGES_AT_ONCE


class Client:
    """It has a task of its own for sending, so one that is slow to read holds up nobody else.

    States do not queue: when the client can take more it is sent the latest.
    """

    def __init__(self, socket: WebSocket, link: Link) -> None:
        self._socket, self.link = socket, link
        self.seat: str | None = None
        """The digest of its seat's token."""
        self._replies: deque[str] = deque(maxlen=_MOST_WAITING)
        self._is_behind = False
        self._has_news = asyncio.Event()
        self._allowance, self._spoke_at = float(MESSAGES_AT_ONCE), time.monotonic()

    def reply(self, message: Mapping[str, object]) -> None:
        """Send this before the next state."""
        self._replies.append(json.dumps(message))
        self._has_news.set()

    def nudge(self) -> None:
        """The state has changed."""
        self._is_behind = True
        self._has_news.set()

    async def keep_told(self, state_for: Callable[["Client"], str]) -> None:
        """Send until the socket closes, or this is cancelled."""
        while await self._has_news.wait():
            self._has_news.clear()
            while self._replies:
                await self._socket.send_text(self._replies.popleft())
            if self._is_behind:
                self._is_behind = False
                await self._socket.send_text(state_for(self))

    def may_speak(self) -> bool:
        """Count one message against an allowance that fills up with time."""
        now = time.monotonic()
        self._allowance = min(MESSAGES_AT_ONCE, self._allowance + (now - self._spoke_at) * MESSAGES_A_SECOND) - 1
        self._spoke_at = now
        return self._allowance >= 0

    def forgive(self) -> None:
        """Do not count the last message: it answered a turn, and there is only one answer to each."""
        self._allowance += 1
