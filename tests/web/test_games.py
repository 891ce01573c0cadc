"""Every game is played over the socket by phones that know no rule, and every message is searched for hidden cards."""

import json
import random
import re
from decimal import Decimal

import pytest

import rankhands as rh
from rankhands._rules.modifiers import MODIFIERS
from tests.web.served import some_move

SEED = 918273645546372819
CARD = re.compile(r"(?<![\w/-])(?<!as the )[2-9TJQKA][shdc](?![\w-])")
"""But not the card that a wild stands for."""


def with_some_game(modifier):
    for name in ("seven-card-stud", "holdem", "stud-hi-lo"):
        try:
            return rh.game(f"{name}+{modifier}").name
        except rh.PokerError:
            continue
    raise AssertionError(modifier)


def may_know(deal, viewer):
    """By the events alone, which know nothing of the server."""
    known = {deal.game.card_to_win} if deal else set()  # The reasons name it, wherever it is.
    for event in deal.events if deal else ():
        if event.seen_by is None or viewer in event.seen_by:
            known.update(event.cards)
        if event.kind == "fold" and viewer in (None, event.player):  # A folder looks at their forehead card.
            known.update(deal.view(event.player).up[event.player])
    return known - {"??"}


def check_no_leaks(room, phones):
    for viewer, each in phones.items():
        each.sync()
        told = "\n".join(each.heard)
        each.heard.clear()
        assert set(CARD.findall(told)) <= may_know(room.night.last_deal, viewer), viewer
        assert str(SEED) not in told and room.night.keys["host"] not in told
        assert not any(other.seat in told for other in phones.values() if other.seat and other is not each)


def play(room, phones, rng, after_each_move):
    seated = [each for each in phones.values() if each.seat]
    after_each_move()
    while awaited := [each for each in seated if each.state["choices"]]:
        mover = rng.choice(awaited)
        refusal = mover.try_to("move", action=some_move(mover.state["choices"], rng))
        assert refusal is None or "moved on" in refusal  # A forced move may have been made for them.
        after_each_move()
    phones[None].until(lambda state: state["deal"]["over"] or any(seat["awaited"] for seat in state["seats"]))


@pytest.mark.parametrize("game", [*rh.games(), *map(with_some_game, MODIFIERS), "holdem+runs=2+ante=5"])
def test_a_game_plays_to_its_end_and_nobody_peeks(table, phone, game):
    room, rng = table(seed=SEED), random.Random(game)
    host = phone(room.links.url("host"))
    phones = {name: phone(room.links.url("join"), name) for name in ("ann", "bob", "cy")}
    phones[None] = phone(room.links.url("watch"))
    host.do("call", game=game).do("deal").close()
    while room.night.deal:
        play(room, phones, rng, lambda: check_no_leaks(room, phones))
    check_no_leaks(room, phones)

    state = phones[None].state
    assert state["deal"]["over"] and state["deal"]["game"] == room.night.last_deal.game.name
    assert {seat["name"]: Decimal(seat["stack"]) for seat in state["seats"]} == room.night.table.stacks
    won = {seat["name"] for seat in state["seats"] if seat["won"]}
    assert won == {each.player for each in room.night.last_deal.events if each.kind in ("win", "share") and each.amount}


def test_the_search_finds_a_card_that_is_given_away(table, phone):
    room = table("holdem")
    phones = {name: phone(room.links.url("join"), name) for name in ("ann", "bob")}
    phone(room.links.url("host")).do("deal")
    check_no_leaks(room, phones)
    assert [card["card"] for card in phones["ann"].own()["cards"]] == list(room.night.deal.view("ann").hand)
    phones["bob"].heard.append(json.dumps(phones["ann"].state))
    with pytest.raises(AssertionError):
        check_no_leaks(room, phones)


def test_a_secret_round_is_open_to_all_at_once_and_tells_nothing_until_it_ends(table, phone):
    room = table("guts")
    ann, bob, cy = (phone(room.links.url("join"), name) for name in ("ann", "bob", "cy"))
    phone(room.links.url("host")).do("deal")
    for each in (ann, bob, cy):
        each.sync()
    turn, before = ann.state["turn"], ann.state["deal"]
    assert all(
        each.state["at_once"] and each.state["turn"] == turn and each.state["choices"] for each in (ann, bob, cy)
    )
    cy.do("move", action="in", turn=turn)
    bob.do("move", action="out", turn=turn)
    assert "not your turn" in cy.try_to("move", action="out", turn=turn)
    ann.sync()
    assert ann.state["deal"] == before
    assert [(seat["awaited"], seat["said"]) for seat in ann.state["seats"]] == [(True, ""), (False, ""), (False, "")]
    ann.do("move", action="out", turn=turn)
    assert [seat["won"] for seat in ann.state["seats"]] == [None, None, "0.15"]


def test_a_game_file_in_the_hosts_folder_is_played_and_no_other_is_read(table, phone, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "mine.toml").write_text('deal = "dd | (pass 1) u |"')
    (tmp_path / "private.toml").write_text('deal = "d |"')
    room = table(players=["ann,bob"], folder=tmp_path / "home")
    host = phone(room.links.url("host"))
    assert host.ask("games")["games"][-1] | {"seats": 0} == {
        "name": "mine.toml",
        "about": "",
        "family": "your own",
        "fits": True,
        "seats": 0,
    }
    assert host.do("call", game="mine.toml+deuces-wild").state["next"]["game"] == "mine+deuces-wild"
    for path in (str(tmp_path / "private.toml"), "../private.toml", "mine.toml/../../private.toml"):
        for word in ("call", "rules", "shape", "rotation"):
            assert "only the host can bring" in host.try_to(word, game=path, games=path)
