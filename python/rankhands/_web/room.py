"""A night with browsers around it: who is connected, the moves that nobody is asked for, and the clock."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

from rankhands._night.night import Night
from rankhands._web.client import Client
from rankhands._web.links import Link, Links
from rankhands._web.menu import Menu

MOST_CLIENTS: Final[dict[Link, int]] = {"join": 120, "watch": 100, "host": 10}
"""Each link has its own limit, so that watchers cannot keep out players, nor players the host."""


class Room:
    """Everything here runs on the event loop, so changes to the night come one at a time."""

    def __init__(self, night: Night, links: Links, menu: Menu, pace: float) -> None:
        """`pace` is the pause before a move that nobody is asked for, in seconds."""
        self.night, self.links, self.menu, self._pace = night, links, menu, pace
        self.clients: set[Client] = set()
        self.holders = links.holders()
        self.failure: Exception | None = None
        """Once the log cannot be written, nothing more is done or shown."""
        self.on_failure: Callable[[], None] = lambda: None
        self.drawn: dict[tuple[Link, str | None], str] = {}
        """The state for each link and player, kept until the next change."""
        self._deadline: float | None = None
        self._timed: tuple[str, int | None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._wakes_at: float | None = None

    def name_of(self, client: Client) -> str | None:
        """The player whose seat a client holds."""
        return self.holders.get(client.seat or "")

    @property
    def present(self) -> set[str | None]:
        """The players who have a page open."""
        return {self.name_of(client) for client in self.clients}

    @property
    def seconds_left(self) -> float | None:
        """On the clock, if there is one."""
        return None if self._deadline is None else round(max(0, self._deadline - time.monotonic()), 1)

    def has_space(self, link: Link) -> bool:
        """Whether one more client may come by this link."""
        return sum(client.link == link for client in self.clients) < MOST_CLIENTS[link]

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Change the night, and then tell everybody. A refusal has changed nothing, and nobody is told."""
        try:
            yield
            if self.night.deal and self.night.deal.over:
                self.night.settle()
        except OSError as error:
            self._fail(error)
        else:
            self.holders = self.links.holders()
            self._set_timer()
            self.tell_everybody()

    def tell_everybody(self) -> None:
        """The state has changed."""
        self.drawn.clear()
        for client in self.clients if self.failure is None else ():
            client.nudge()

    def _fail(self, error: Exception) -> None:
        self.failure = error
        self.on_failure()

    def _set_timer(self) -> None:
        night, now = self.night, time.monotonic()
        if self._timed != (night.turn, night.plan.clock):
            self._timed = night.turn, night.plan.clock
            self._deadline = now + night.plan.clock if night.deal and night.plan.clock else None
        if night.deal and (self._timer is None or (self._wakes_at or 0) > now + self._pace):
            self._wake_in(self._pace)

    def _wake_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._wakes_at = time.monotonic() + seconds
        self._timer = asyncio.get_running_loop().call_later(seconds, self._wake)

    def _wake(self) -> None:
        """Make one move for a bot or an absent player, or for whoever has run out of time."""
        self._timer, night = None, self.night
        if night.deal is None or self.failure:
            return
        try:
            if unasked := night.unasked():
                with self.changing():
                    night.choose(*unasked)
            elif self._deadline is not None and time.monotonic() >= self._deadline:
                with self.changing():
                    late = night.waiting_for()[0]
                    night.choose(late, night.default_action(late))
            elif self._deadline is not None:
                self._wake_in(self._deadline - time.monotonic())
        except Exception as error:  # Nothing awaits a timer, so the table would just hang.
            self._fail(error)
