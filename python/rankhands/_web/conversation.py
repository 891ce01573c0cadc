"""One socket, from its greeting until it closes."""

import asyncio
from contextlib import suppress
from typing import Final

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from rankhands._base.errors import PokerError, unknown_name
from rankhands._rules import Game
from rankhands._web import referee
from rankhands._web.client import MESSAGES_A_SECOND, Client
from rankhands._web.commands import ORDERS, carry_out
from rankhands._web.links import digest
from rankhands._web.menu import rules_page
from rankhands._web.message import Message
from rankhands._web.room import MOST_CLIENTS, Room
from rankhands._web.state import States

_REFUSED, _FULL = 1008, 1013
"""The codes with which a socket is closed."""
_QUESTIONS: Final = ("hello", "ping", "games", "rules", "shape", "referee")


class Conversations:
    """Serves the sockets of one room."""

    def __init__(self, room: Room) -> None:
        self._room, self._states = room, States(room)
        self._referee = asyncio.Lock()
        """One ruling at a time, so that they cannot take every core from the table."""

    async def hold(self, socket: WebSocket) -> None:
        """The route. The socket is accepted even to be refused, since a page can read only the reason for a close."""
        room = self._room
        await socket.accept()
        link = room.links.link_of(socket.path_params["token"])
        if link is None:
            await socket.close(_REFUSED, "this link is not for this table: ask the host for a new one")
            return
        if not room.has_space(link):
            await socket.close(_FULL, f"this link is open on {MOST_CLIENTS[link]} screens, which is the most")
            return
        client = Client(socket, link)
        room.clients.add(client)
        sender = asyncio.create_task(self._send(client))
        try:
            with suppress(WebSocketDisconnect):
                await self._listen(socket, client)
        finally:
            sender.cancel()
            room.clients.discard(client)
            if room.name_of(client):
                room.tell_everybody()

    async def _send(self, client: Client) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # Starlette raises the latter if the socket has closed.
            await client.keep_told(self._state_for)

    def _state_for(self, client: Client) -> str:
        if self._room.failure:
            raise WebSocketDisconnect
        return self._states.text_for(client)

    async def _listen(self, socket: WebSocket, client: Client) -> None:
        while (frame := await socket.receive())["type"] == "websocket.receive" and not self._room.failure:
            if not client.may_speak():
                await socket.close(
                    _REFUSED, f"this page sent more than {MESSAGES_A_SECOND} messages a second: reload it"
                )
                return
            word = None
            try:
                message = Message.read(frame.get("text"))
                word = message.text("do")
                if word in ORDERS:
                    carry_out(self._room, client, word, message)
                else:
                    await self._answer(client, word, message)
            except PokerError as error:
                client.reply({"type": "refused", "to": word, "reason": str(error)})
            await asyncio.sleep(0)  # Messages that came together must not keep the other sockets waiting.

    async def _answer(self, client: Client, word: str, message: Message) -> None:
        room, night = self._room, self._room.night
        if word == "hello":
            self._greet(client, message.optional_text("seat"))
        elif word == "ping":
            client.reply({"type": "pong"})
        elif word == "games":
            client.reply(room.menu.listing(len(night.present)))
        elif word == "rules":
            typed, in_play = message.optional_text("game"), night.deal.game if night.deal else None
            game = room.menu.game(typed, night.plan) if typed else in_play or night.next_game()
            client.reply(rules_page(game))
        elif word == "shape":
            client.reply(referee.shape_of(self._game(message), message.number("players", 0, 99) or 2))
        elif word == "referee":
            async with self._referee:
                client.reply(await run_in_threadpool(referee.ruling, self._game(message), message))
        else:
            raise unknown_name("command", word, [*_QUESTIONS, *ORDERS])

    def _greet(self, client: Client, token: str | None) -> None:
        had_seat = self._room.name_of(client)
        client.seat = digest(token) if token and client.link != "watch" else None
        if had_seat or self._room.name_of(client):
            self._room.tell_everybody()
        else:
            if self._room.seconds_left is not None:
                self._room.drawn.clear()
            client.nudge()

    def _game(self, message: Message) -> Game:
        return self._room.menu.game(message.text("game"), self._room.night.plan)
