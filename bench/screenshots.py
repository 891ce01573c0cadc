"""python -m bench.screenshots FOLDER: plays a few hands in Chromium, and saves what the phones and the TV show."""

import sys
from pathlib import Path

from tests.web.browser import Screens
from tests.web.served import Phone, served

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eli", "Flo")
SCENES = {"holdem+deuces-wild": 9, "baseball": 20, "anaconda": 6, "iron-cross+hi-lo": 30}
"""How many moves are made in each game before the first picture."""


def move_on(room, phones):
    """The simplest move that keeps a player in, with a bet now and then."""
    phone = phones[room.night.waiting_for()[0]]
    phone.sync()
    choices = {choice["kind"]: choice for choice in phone.state["choices"]}
    if "bet" in choices and phone.state["you"] == NAMES[2]:
        action = "bet 0.30"
    else:
        action = next((kind for kind in ("call", "pay") if kind in choices), None)
    phone.try_to("move", action=action or str(room.night.default_action(phone.state["you"])))


def main(folder: Path) -> None:
    from rankhands._web import client

    client.MESSAGES_A_SECOND = 10**6
    folder.mkdir(parents=True, exist_ok=True)
    with Screens() as screens, served(seed=7, buy_in="10") as room:
        ann, tv = screens.phone(room.links.url("host"), NAMES[0], scale=2), screens.tv(room.links.url("watch"))
        seat = ann.evaluate("localStorage.getItem(localStorage.key(0))")
        host = Phone(room.links.url("host"), seat)
        phones = {NAMES[0]: host} | {name: Phone(room.links.url("join")).do("sit", name=name) for name in NAMES[1:]}

        def save(name: str) -> None:
            ann.wait_for_timeout(400)
            ann.screenshot(path=folder / f"{name}-phone.png")
            tv.screenshot(path=folder / f"{name}-tv.png")

        save("start")
        for game, moves in SCENES.items():
            host.do("call", game=game).do("deal")
            while room.night.deal and (moves > 0 or NAMES[0] not in room.night.waiting_for()):
                move_on(room, phones)
                moves -= 1
            save(game)
            while room.night.deal:
                move_on(room, phones)
            save(f"{game}-end")
        ann.get_by_role("button", name="Menu").click()
        save("menu")
        ann.get_by_role("button", name="Close").click()
        host.do("end")
        save("result")
        for phone in phones.values():
            phone.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
