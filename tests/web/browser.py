"""Chromium, with a window for each phone and TV."""

import shutil
from contextlib import ExitStack

CHROMIUM = ("chromium", "chromium-browser", "google-chrome")
FLAGS = (
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
    *("--no-first-run", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
)


class Screens(ExitStack):
    """It notes each error of a script, each breach of the content policy, and each request for another site."""

    def __enter__(self):
        from playwright.sync_api import sync_playwright

        path = next(filter(None, map(shutil.which, CHROMIUM)))
        self._browser = self.enter_context(sync_playwright()).chromium.launch(executable_path=path, args=FLAGS)
        self.callback(self._browser.close)
        self._faults = []
        return self

    def phone(self, url, name=None, scale=1):
        page = self._open(url, viewport={"width": 360, "height": 740}, has_touch=True, device_scale_factor=scale)
        if name:
            page.get_by_role("textbox", name="Name").fill(name)
            page.get_by_role("button", name="Sit down").click()
            page.get_by_role("region", name="Your hand").wait_for()
        return page

    def tv(self, url):
        return self._open(url, viewport={"width": 1280, "height": 720})

    def close_all(self):
        """Returns the faults."""
        for context in self._browser.contexts:
            context.close()
        faults, self._faults = self._faults, []
        return faults

    def _open(self, url, **options):
        page = self._browser.new_context(**options).new_page()
        page.on("pageerror", lambda error: self._faults.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and self._faults.append(line.text))
        page.on("request", lambda asked: asked.url.startswith("http://127.0.0.1:") or self._faults.append(asked.url))
        page.goto(url)
        return page


def tap_some_move(room, phones, rng):
    """Taps a move on the phone of somebody who is awaited, by what that phone shows, and waits for it to be taken."""
    turn, awaited = room.night.turn, room.night.waiting_for()
    if not awaited:
        return
    name = rng.choice(awaited)
    page = phones[name]
    moves = page.locator(f'#moves[data-turn="{turn}"]')

    def is_open():
        return room.night.turn == turn and name in room.night.waiting_for()

    while is_open() and not moves.locator(".buttons button").count():
        page.wait_for_timeout(10)
    if not is_open():
        return
    cards, players = moves.locator(".picker .cards button"), moves.locator(".picker .sizes button")
    for card in cards.all():
        card.dispatch_event("click")
        if moves.locator("button.main:enabled").count():
            break
    if players.count():
        players.first.dispatch_event("click")
    buttons = moves.locator(".buttons button:enabled:not([data-kind=fold], [data-kind=all-in])")
    buttons.nth(0 if rng.random() < 0.7 else buttons.count() - 1).click()
    while is_open():
        if page.get_by_role("button", name="Confirm").count():
            page.get_by_role("button", name="Confirm").click()
        page.wait_for_timeout(10)
