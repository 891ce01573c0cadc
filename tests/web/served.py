"""A table served on loopback, in this process or as the command, and a phone that speaks to its socket."""

import asyncio
import json
import subprocess
import threading
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from websockets.sync.client import connect

from rankhands._cli.night_options import open_night
from rankhands._web import addresses, server
from rankhands._web.links import Links
from rankhands._web.menu import Menu
from rankhands._web.room import Room
from tests.cli.shell import COMMAND

PATIENCE = 30


@contextmanager
def served(game=None, *, players=None, bots=None, seed=1, folder=Path(), url=None, deals=None, buy_in=None):
    """The `Room` of a server on a thread of its own. Read it only while the table is still."""
    with ExitStack() as stack:
        night, _ = open_night(stack, game, players, bots, deals, buy_in, None, seed, None, False, True, None)
        listener = stack.enter_context(addresses.listen(0, lan=False))
        port = listener.getsockname()[1]
        room = Room(night, Links(night, addresses.site_at(port).url), Menu(folder), pace=0)
        running = server.server_for(room, addresses.site_at(port, url=url))

        def run():
            with suppress(OSError):  # A test of a full disk looks at `room.failure`.
                asyncio.run(server.serve(running, room, listener))

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        try:
            yield room
        finally:
            running.should_exit = True
            thread.join(PATIENCE)
    assert room.failure is None or isinstance(room.failure, OSError)


@contextmanager
def command(*arguments, folder):
    """The process of `rank-hands serve`, and its first line."""
    line = [COMMAND, "serve", "--json", "--pace", "0", *arguments]
    with subprocess.Popen(line, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            first = process.stdout.readline()
            assert first, process.stderr.read()
            yield process, json.loads(first)
        finally:
            process.kill()


def socket_url(url):
    site, _, token = url.rsplit("/", 2)
    return f"{site.replace('http', 'ws', 1)}/socket/{token}"


class Phone:
    """`state` is the latest that it has read, and `heard` all the text."""

    def __init__(self, url, seat=None, **options):
        self._stack = ExitStack()
        self.socket = self._stack.enter_context(connect(socket_url(url), proxy=None, close_timeout=0.2, **options))
        self.seat, self.state, self.heard = seat, None, []
        self.ask("hello", seat=seat)

    def close(self):
        self._stack.close()

    def read(self):
        self.heard.append(self.socket.recv(PATIENCE))
        message = json.loads(self.heard[-1])
        if message["type"] == "state":
            self.state = message
        self.seat = message.get("seat", self.seat)
        return message

    def ask(self, word, **fields):
        """The reply, or else the state that follows."""
        self.socket.send(json.dumps({"do": word, **fields}))
        return self.read()

    def sync(self):
        """Reads all that has been sent so far, and returns the replies. A state may follow the first pong."""
        replies = []
        for _ in range(2):
            self.socket.send('{"do": "ping"}')
            while (message := self.read())["type"] != "pong":
                replies += [message] * (message["type"] != "state")
        return replies

    def try_to(self, word, **fields):
        """Why it is refused, or None. It answers the present turn unless another is given."""
        self.sync()
        self.socket.send(json.dumps({"do": word, "turn": self.state["turn"], **fields}))
        return next((reply["reason"] for reply in self.sync() if reply["type"] == "refused"), None)

    def do(self, word, **fields):
        refusal = self.try_to(word, **fields)
        assert refusal is None, refusal
        return self

    def until(self, holds):
        """Reads until the state is so."""
        while not holds(self.state):
            self.read()
        return self.state

    def own(self):
        return next(seat for seat in self.state["seats"] if seat["name"] == self.state["you"])


def some_move(choices, rng):
    """A legal move, from nothing but what the page is sent. Most are ones that keep a hand going."""
    weights = [0.03 if each["kind"] in ("fold", "all-in") else 0.3 if "step" in each else 1 for each in choices]
    choice = rng.choices(choices, weights)[0]
    words = [choice["kind"]]
    if "step" in choice:
        words.append(rng.choice(choice["sizes"][:2])["amount"])
    if "players" in choice:
        words.append(rng.choice(choice["players"]))
    if "cards" in choice:
        words += rng.sample(choice["cards"], rng.randint(choice["min_cards"], choice["max_cards"]))
    return " ".join(words)
