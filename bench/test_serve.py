"""A served night on loopback: how soon a move reaches every screen, and the server's memory over many deals."""

import asyncio
import json
import random
import re
import statistics
import time
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
from websockets.asyncio.client import connect

from tests.web.served import command, socket_url, some_move

SEATS, WATCHERS = 10, 50


class Screen:
    """It parses a state only when asked to, so that this process's own work hides little of the server's."""

    def __init__(self, socket):
        self.socket, self.text = socket, "{}"

    async def say(self, word, **fields):
        await self.socket.send(json.dumps({"do": word, **fields}))

    async def read_until(self, words):
        while words not in self.text:
            self.text = await self.socket.recv()

    async def read_past(self, turn):
        while f'"turn": "{turn}"' in self.text:
            self.text = await self.socket.recv()
            assert '"refused"' not in self.text[:20], self.text

    @property
    def state(self):
        return json.loads(self.text)


async def gather(stack, urls, seats, watchers):
    """The seated screens come first. The first of them is the host's."""
    links = [urls["host_url"], *[urls["join_url"]] * (seats - 1), *[urls["watch_url"]] * watchers]
    screens = [Screen(await stack.enter_async_context(connect(socket_url(url), proxy=None))) for url in links]
    for number, screen in enumerate(screens):
        await screen.say("hello")
        if number < seats:
            await screen.say("sit", name=f"seat {number}")
            await screen.read_until(f'"you": "seat {number}"')
    for screen in screens:
        await screen.read_until(f'"name": "seat {seats - 1}"')
    return screens


async def play(screens, seats, deals, rng):
    """Returns the seconds that each move took to reach the last screen."""
    delays = []
    while True:
        states = [screen.state for screen in screens[:seats]]
        mover = next((seat for seat, state in enumerate(states) if state["choices"]), 0)
        state, turns = states[mover], [re.search('"turn": "(.*?)"', screen.text)[1] for screen in screens]
        start = time.perf_counter()
        if state["choices"]:
            await screens[mover].say("move", turn=state["turn"], action=some_move(state["choices"], rng))
        elif deals:
            deals -= 1
            await screens[0].say("deal", turn=state["turn"])
        else:
            return delays
        for screen, turn in zip(screens, turns, strict=True):
            await screen.read_past(turn)
        delays.append(time.perf_counter() - start)


def test_a_move_reaches_every_screen(record, tmp_path):
    async def night(urls):
        async with AsyncExitStack() as stack:
            return await play(await gather(stack, urls, SEATS, WATCHERS), SEATS, 25, random.Random(1))

    with command("holdem", "--port", "0", "--buy-in", "100000", "--set", "betting=limit", folder=tmp_path) as (_, urls):
        delays = asyncio.run(night(urls))
    work = f"a logged move reaches {SEATS} seats and {WATCHERS} watchers, 99th percentile of {len(delays):,}"
    record(work, "the median", 1e3 * statistics.quantiles(delays, n=100)[98], 1e3 * statistics.median(delays), "ms")


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="memory is read from /proc")
def test_memory_over_a_thousand_deals(record, tmp_path):
    async def night(urls, status):
        async with AsyncExitStack() as stack:
            screens, rng, sizes = await gather(stack, urls, 3, 2), random.Random(1), []
            for deals in (100, 900):
                await play(screens, 3, deals, rng)
                sizes.append(1024 * int(re.search("VmRSS:(.*)kB", status.read_text())[1]))
            return sizes

    arguments = ("holdem", "--port", "0", "--buy-in", "100000", "--set", "betting=limit")
    with command(*arguments, folder=tmp_path) as (process, urls):
        early, late = asyncio.run(night(urls, Path(f"/proc/{process.pid}/status")))
    record("the server's memory after 1,000 deals", "after 100", late, early, "bytes")
