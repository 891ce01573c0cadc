"""People come and go, the host steps in, and nothing is lost."""

import errno
import json
import random
import signal
from decimal import Decimal

import pytest
from websockets.exceptions import ConnectionClosed

from rankhands._web import commands
from tests.cli.shell import run
from tests.web.served import PATIENCE, command, some_move


@pytest.fixture
def three(table, phone):
    """Hold'em, with ann to act first."""
    room = table("holdem", players=["bob,cy,ann"])
    host = phone(room.links.url("host"))
    return room, host, *(phone(room.links.url("join"), name) for name in ("ann", "Bob", " CY "))


def stacks(state):
    return {seat["name"]: seat["stack"] for seat in state["seats"]}


def test_a_seat_that_waits_is_taken_by_its_name_once(three, phone):
    room, _, ann, bob, _ = three
    assert (ann.state["you"], bob.state["you"]) == ("ann", "bob")
    stranger = phone(room.links.url("join"), seat="made up")
    assert stranger.state["you"] is None
    assert "'ann' is taken" in stranger.try_to("sit", name="Ann")
    assert "have a seat already" in ann.try_to("sit", name="dee")
    for name in ("", " ", "x" * 25, "a\0b", "\ud800"):
        assert "name" in stranger.try_to("sit", name=name)
    assert room.night.table.players == ("bob", "cy", "ann")


def test_a_double_tap_and_a_stale_page_do_nothing(three):
    room, host, ann, bob, _ = three
    host.sync()
    before_the_deal = host.state["turn"]
    host.do("deal")
    assert "moved on" in host.try_to("deal", turn=before_the_deal)
    turn = host.state["turn"]
    assert "not your turn" in bob.try_to("move", action="call")
    assert "ann may:" in ann.try_to("move", action="raise 99")
    ann.do("move", action="call", turn=turn)
    assert "moved on" in ann.try_to("move", action="call", turn=turn)
    assert "moved on" in bob.try_to("move", action="fold", turn=turn)
    assert list(map(str, room.night.deal.actions)) == ["call"]


def test_nobody_deals_a_game_that_they_have_not_seen(three):
    _, host, ann, bob, _ = three
    ann.sync()
    turn = ann.state["turn"]
    assert "not your deal" in bob.try_to("call", game="razz")
    assert "did you mean" in ann.try_to("call", game="razzz")
    host.do("call", game="omaha+hi-lo")
    assert "moved on" in ann.try_to("deal", turn=turn)
    assert ann.do("deal").state["deal"]["game"] == "omaha+hi-lo"


def test_each_order_needs_its_link(three, phone):
    room, host, ann, *_ = three
    watcher = phone(room.links.url("watch"), seat=ann.seat)
    assert (watcher.state["you"], watcher.state["may"], watcher.state["join_url"]) == (None, [], None)
    hosts_alone = {"add-bot", "remove", "send-away", "release", "act-for", "misdeal", "call-off", "clock", "rotation"}
    for _ in range(2):
        before = room.night.table.as_dict(), room.night.turn
        for word in commands.ORDERS:
            assert watcher.try_to(word, name="dee", player="bob", action="fold", game="razz", games="razz", on=True)
        for word in (*hosts_alone, "free-rebuys", "end"):
            assert ann.try_to(word, player="bob", games="razz", on=True) == "only the host can do that"
        assert (room.night.table.as_dict(), room.night.turn) == before
        host.try_to("deal")


def test_a_reloaded_phone_has_its_seat_and_a_lost_one_can_be_freed(three, phone):
    room, host, ann, *_ = three
    host.do("deal")
    ann.sync()
    cards = ann.own()["cards"]
    ann.close()
    host.until(lambda state: not state["seats"][2]["here"])
    again = phone(room.links.url("join"), seat=ann.seat)
    assert again.own()["cards"] == cards and again.own()["here"] and again.state["choices"]
    host.do("release", player="ann")
    assert phone(room.links.url("join"), "ann").own()["cards"] == cards
    again.sync()
    assert again.state["you"] is None and {card["card"] for card in again.state["seats"][2]["cards"]} == {"??"}


def test_people_come_and_go_and_the_end_says_who_pays_whom(three, phone):
    room, host, ann, bob, cy = three
    host.do("deal")
    dee = phone(room.links.url("join"), "dee")
    assert (dee.own()["status"], dee.own()["cards"]) == ("next deal", [])
    ann.do("move", action="raise 1.00")
    bob.do("leave")
    cy.do("away", on=True)
    state = ann.until(lambda state: state["deal"]["over"])
    assert stacks(state) == {"cy": "4.90", "ann": "5.15", "dee": "5.00"}
    bob.sync()
    assert bob.state["you"] is None and "sit" in bob.state["may"]
    assert bob.state["left"] == {"name": "bob", "stack": "4.95", "net": "-0.05"}
    assert phone(room.links.url("join")).state["left"] is None
    assert "only on the same phone" in phone(room.links.url("join")).try_to("sit", name="bob")
    assert bob.do("sit", name="bob").own()["stack"] == "4.95"
    bob.do("leave")

    host.do("add-bot").do("call", game="omaha")
    ann.do("skip", on=True)
    host.do("deal")
    assert set(room.night.last_deal.players) == {"dee", "bot1"}
    host.do("send-away", player="dee", on=True).until(lambda state: state["deal"]["over"])
    result = host.do("end").state["result"]
    assert result["net"]["bob"] == "-0.05" and sum(map(Decimal, result["net"].values())) == 0
    assert result["payments"] and host.state["may"] == []


def test_the_host_calls_a_misdeal_acts_for_a_player_and_calls_the_deal_off(three):
    room, host, ann, *_ = three
    host.do("deal")
    seen = room.night.deal.view("bob").hand[-1]
    host.do("misdeal", player="bob")
    assert seen not in room.night.deal.view("bob").hand and seen in host.state["deal"]["story"][-1]
    assert "not bob's turn" in host.try_to("act-for", player="bob")
    assert host.do("act-for", player="ann").state["seats"][2]["status"] == "folded"
    assert "may:" not in host.try_to("misdeal", player="cy")
    assert not host.state["called_off"]
    host.do("call-off")
    ann.sync()
    assert ann.state["deal"] is None and set(stacks(ann.state).values()) == {"5.00"}
    assert ann.state["called_off"] and not host.do("deal").state["called_off"]


def test_hidden_cards_are_counted_in_words(table, phone):
    room = table("five-card-draw")
    phones = {name: phone(room.links.url("join"), name) for name in ("ann", "who??")}
    phones["ann"].do("deal")
    for name in ("who??", "ann"):
        phones[name].do("move", action="check")
    phones["who??"].do("move", action=f"discard {' '.join(room.night.deal.view('who??').hand[:2])}")
    state = phones["ann"].until(lambda state: state["seats"][1]["said"].startswith("discards"))
    assert (state["deal"]["story"][-1], state["seats"][1]["said"]) == ("who?? discards 2 cards", "discards 2 cards")


def test_a_player_who_left_in_the_terminal_can_come_back_by_phone(table, phone):
    room = table(players=["ann=3,bob,cy"])
    room.night.leave("ann")
    assert phone(room.links.url("join"), "ann").own()["stack"] == "3.00"


def test_the_clock_checks_or_folds(three, monkeypatch):
    monkeypatch.setattr(commands, "_SHORTEST_CLOCK", 1)
    _, host, ann, *_ = three
    assert "whole number" in host.try_to("clock", seconds=1.5)
    assert 0 <= host.do("clock", seconds=1).do("deal").state["deal"]["seconds_left"] <= 1
    ann.until(lambda state: state["seats"][2]["status"] == "folded")


def test_rebuys_follow_the_limit_until_the_host_lifts_it(table, phone):
    room = table("cowboy", players=["ann=0,bob"])
    ann, host = phone(room.links.url("join"), "ann"), phone(room.links.url("host"))
    assert "too few" in host.state["next"]["why_not"]
    assert "limit is 5.00" in ann.try_to("buy-in", amount="20")
    assert ann.do("donate", on=True).state["next"]["why_not"] is None
    assert ann.do("buy-in").own()["stack"] == "5.00"
    assert "nothing left" in ann.try_to("buy-in")
    host.do("free-rebuys", on=True)
    turn = ann.state["turn"]
    ann.do("buy-in", amount="20", turn=turn)
    assert "moved on" in ann.try_to("buy-in", amount="20", turn=turn)
    assert ann.own()["stack"] == "25.00"


def test_the_game_stays_the_same_while_too_few_can_play(table, phone):
    room = table(players=["ann,bob"])
    host = phone(room.links.url("host")).do("call", game="razz").do("deal").do("call-off")
    assert host.do("send-away", player="bob", on=True).state["next"]["game"] == "razz"


def test_a_rotation_is_set_and_cleared(three):
    _, host, *_ = three
    assert host.do("rotation", games="HORSE").state["rotation"][1:3] == ["omaha-hi-lo", "razz"]
    assert host.do("rotation", games="razz, badugi").state["next"]["game"] == "razz"
    assert host.do("rotation", games="").state["next"]["game"] == "holdem"


def test_a_move_that_cannot_be_logged_is_shown_to_nobody(three):
    room, host, ann, bob, _ = three
    host.do("deal")
    bob.sync()

    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    room.night.write, before = full_disk, bob.state
    with pytest.raises(ConnectionClosed):
        ann.try_to("move", action="call")
    with pytest.raises(ConnectionClosed):
        bob.until(lambda state: state != before)
    assert room.failure.errno == errno.ENOSPC


def test_a_killed_server_resumes_with_the_same_cards_links_and_seats(phone, tmp_path):
    rng = random.Random(1)
    with command("anaconda", "-p", "ann,bob", "--port", "0", "--log", "night.jsonl", folder=tmp_path) as (
        process,
        urls,
    ):
        ann, bob = phone(urls["join_url"], "ann"), phone(urls["host_url"], "bob")
        bob.do("deal")
        ann.do("move", action="check")
        bob.do("move", action="check")
        bob.do("move", action=some_move(bob.state["choices"], rng))  # A pass of three cards, which ann has yet to make.
        ann.sync()
        process.kill()
    before = ann.state, bob.state

    with command("--resume", "night.jsonl", folder=tmp_path) as (process, same_urls):
        assert same_urls == urls
        ann, bob = phone(urls["join_url"], seat=ann.seat), phone(urls["host_url"], seat=bob.seat)
        ann.sync()
        assert (ann.state, bob.state) == before
        ann.do("leave")
        bob.do("away", on=True).until(lambda state: state["deal"]["over"])
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, err, json.loads(out)["deals"]) == (0, "", 1)
    replayed = run(f"replay {tmp_path / 'night.jsonl'}")
    assert "agrees with the rules" in replayed and urls["host_url"].rsplit("/", 1)[1] not in replayed
    assert ann.seat not in (tmp_path / "night.jsonl").read_text()
