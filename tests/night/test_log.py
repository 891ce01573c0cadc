import os
from decimal import Decimal
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings

import rankhands as rh
from rankhands._night.log import LogError, LogFile, LogReader
from rankhands._night.night import Night
from rankhands._night.plan import Plan
from rankhands._night.playback import MismatchError, PlayedDeal, Replay, resume
from tests.night.damage import damaged_logs
from tests.night.nights import VERSION_1, line_of, records, replayed, written

WHOLE = VERSION_1.read_bytes()


def test_a_log_of_version_1_replays_for_ever():
    with VERSION_1.open("rb") as file:
        replay = Replay(LogReader(file, "log"))
        deals = [(step.deal.game.name, step.status) for step in replay if isinstance(step, PlayedDeal)]
    assert deals == [
        ("holdem", "finished"),
        ("chicago+deuces-wild", "finished"),
        ("cowboy", "called off"),
        ("rohr", "finished"),
        ("bid-slam", "finished"),
        ("five-card-draw", "finished"),
        ("kenosha", "unfinished"),
    ]
    assert {name: str(net) for name, net in replay.night.cash_out().net.items()} == {
        "ann": "1.20",
        "bob": "0.65",
        "cy": "-0.25",
        "dee": "-1.60",
    }
    assert records()[0]["seed"] is None


def test_the_first_deal_paid_what_it_should_by_hand():
    # Aces take 0.20 from cy's all-in, 0.50 from dee and bob's blind.
    night = replayed(written(records()[: line_of(records(), "result")]))
    assert list(map(str, night.table.stacks.values())) == ["5.80", "4.90", "0.00", "4.50"]


@pytest.mark.parametrize("game", rh.games())
def test_every_game_replays_from_its_cards_without_a_seed(game):
    night, log = Night(rh.Table(["ann", "bob lee", "cy"]), [], Plan()), []
    night.write = log.append
    log.append(night.header())
    deal = night.begin(rh.game(game))
    while not deal.over:
        night.act(deal.view(deal.to_act).random_action(Random()))
    night.settle()
    assert replayed(written(log)).table.as_dict() == night.table.as_dict()


def test_a_log_cut_anywhere_resumes_from_its_last_whole_line(tmp_path):
    path, ends = tmp_path / "log", [at + 1 for at, byte in enumerate(WHOLE) if byte == 10]
    for start, end in pairwise(ends):
        for cut, kept in ((start + 1, start), ((start + end) // 2, start), (end - 1, end)):
            path.write_bytes(WHOLE[:cut])
            log = LogFile.reopen(path)
            _, torn = resume(log)
            log.close()
            assert path.read_bytes() == WHOLE[:kept]
            assert torn == (WHOLE[:start].count(b"\n") + 1 if kept == start else None)


@pytest.mark.parametrize(
    "data",
    [
        WHOLE.replace(b"\n", b"\r\n"),
        b"\xef\xbb\xbf" + WHOLE,
        WHOLE.replace(b"\n", b"\n \n"),
        WHOLE.rstrip(),
        WHOLE + b"\0" * 50,
        WHOLE + b'{"type": "act\0\0\0',
        WHOLE.replace(b'"5.80"', b"5.8"),
        written(record | {"note": 1} for record in records()),
    ],
    ids=["crlf", "bom", "blank lines", "no last newline", "zeros", "torn and zeros", "a number", "more keys"],
)
def test_harmless_changes(data):
    assert replayed(data).table.stacks == replayed(WHOLE).table.stacks


def changed(kind, nth=0, **fields):
    log = records()
    number = line_of(log, kind, nth)
    log[number - 1] |= fields
    return written(log), number


def without(number):
    return written(record for at, record in enumerate(records(), 1) if at != number), number


RESHUFFLE = next(n for n, each in enumerate(records(), 1) if "action" in each and "shuffles" in each)
DECK = records()[1]["shuffles"][0]


@pytest.mark.parametrize(
    ("data", "line", "words"),
    [
        (b"", 1, "no night had begun"),
        (WHOLE[:50], 1, "no night had begun"),
        (b"name,cards\n", 1, "not a night's log"),
        (b'{"a": 1}\n', 1, "not a night's log"),
        (WHOLE.decode().encode("utf-16"), 1, "UTF-16"),
        (WHOLE.replace(b"\n", b"\r"), 1, "carriage returns"),
        (b"[" * 200_000 + b"\n", 1, "not a JSON object"),
        (b" " * 2**21, 1, "too long"),
        (*changed(None, version=3), "newer"),
        (*changed(None, version=True), "whole number"),
        (WHOLE.replace(b'"version": 1', b'"version": 1, "version": 1'), 1, "twice"),
        (WHOLE + b"oops", len(records()) + 1, "damaged"),
        (WHOLE + b'{"type": "act\n', len(records()) + 1, "damaged"),
        (WHOLE + WHOLE, len(records()) + 1, "second night"),
        (*changed("deal", shuffles=[]), "shuffles"),
        (*changed("deal", shuffles=[DECK[:-3]]), "shuffles"),
        (*changed("deal", shuffles=[DECK[:-2] + "As"]), "As"),
        (*changed("deal", game={"name": "holdem"}), "needs a deal"),
        (*changed("action", action="bet 99"), "cy may"),
        (*changed("action", player="ann"), "cy's turn"),
        (*changed("action", type="acton"), "did you mean 'action'"),
        (*changed("buy-in", player="ann"), "nothing left"),
        (*changed("result", payouts=None), "'payouts' is missing"),
        (*changed("result", type="call-off"), "is over"),
        (
            *changed("action", [each.get("type") for each in records()[:RESHUFFLE]].count("action") - 1, shuffles=[]),
            "shuffles",
        ),
        (*without(2), "no deal is in progress"),
        (*without(line_of(records(), "result")), "has no result"),
        (*without(line_of(records(), "result") - 1), "waits for dee"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_names_its_line_and_the_log_is_left_alone(data, line, words, tmp_path):
    (path := tmp_path / "log").write_bytes(data)
    log = LogFile.reopen(path)
    with pytest.raises(LogError, match=f", line {line}: .*{words}"):
        resume(log)
    log.close()
    assert path.read_bytes() == data


@pytest.mark.parametrize(
    "data",
    [
        changed("result", payouts=[{"kind": "win", "player": "dee", "amount": "1.30"}])[0],
        changed("result", payouts=[])[0],
        changed("result", carry="0.05")[0],
        WHOLE.replace(b'"5.80"', b'"5.85"'),
        changed("deal", shuffles=[DECK.replace("As", "x").replace("5h", "As").replace("x", "5h")])[0],
    ],
    ids=["winner", "no payout", "carry", "stack", "cards"],
)
def test_a_wrong_payout_is_caught(data):
    with pytest.raises(MismatchError, match=f"line {line_of(records(), 'result')}: deal 1 was paid wrongly"):
        replayed(data)


@settings(max_examples=150)
@given(damaged_logs())
def test_any_damage_is_refused_or_loses_no_chip(data):
    try:
        night = replayed(data)
    except LogError as error:
        assert str(error).startswith("log, line ")
    else:
        assert sum(night.cash_out().net.values()) == Decimal(0)


def test_one_writer_at_a_time_and_no_overwriting(tmp_path):
    first = LogFile.create(path := tmp_path / "log")
    first.append({"a": 1})
    for opening in (LogFile.reopen, lambda path: LogFile.create(path, overwrite=True)):
        with pytest.raises(rh.PokerError, match="in use"):
            opening(path)
    first.close()
    with pytest.raises(rh.PokerError, match="already exists"):
        LogFile.create(path)
    assert path.read_text() == '{"a": 1}\n'


def test_each_line_is_synced_whole(tmp_path, monkeypatch):
    log, synced = LogFile.create(path := tmp_path / "log"), []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(path.read_text()))
    log.append({"a": 1})
    log.append({"b": 2})
    log.close()
    assert synced == ['{"a": 1}\n', '{"a": 1}\n{"b": 2}\n']
