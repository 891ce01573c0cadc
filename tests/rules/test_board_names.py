"""Boards with names."""

import pickle

import pytest

import rankhands as rh
from rankhands._night.sight import shared_rows
from rankhands._rules import game_from_data, game_to_data
from tests.batch.tables import batch
from tests.cli.shell import run

HANDS = {"ann": "Kc Qd", "bob": "Ah 2d"}
BOARDS = "Ks 9h 4d 3c 7d / As 5d 3d 4c 8s"
FILE = """base = "holdem+double-board"
board-names = ["top", "bottom"]
[[part]]
[[part]]
ranking = "eight-or-better"
board = "Bottom"
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "named.toml").write_text(FILE)
    return tmp_path / "named.toml"


def test_names_change_the_words_and_not_who_wins(path):
    numbered = path.with_name("numbered.toml")
    numbered.write_text(FILE.replace('board-names = ["top", "bottom"]', "").replace('"Bottom"', "2"))
    result, plain = rh.showdown(path, HANDS, BOARDS), rh.showdown(numbered, HANDS, BOARDS)
    assert result.shares == plain.shares
    won = [(award.part, award.player) for award in result.pots[0].awards]
    assert won == [("top high", "ann"), ("bottom high", "bob"), ("low", "bob")]
    assert rh.showdown_many(path, list(HANDS.values()), BOARDS).parts == ("top high", "bottom high", "low")
    rules = " ".join(run(f"games {path}").split())
    assert "There are 2 boards (top, bottom)" in rules and "on the bottom board" in rules
    with pytest.raises(rh.CardError, match="the bottom board has 4 cards"):
        rh.showdown(path, HANDS, BOARDS[:-3])


def test_the_table_calls_a_board_by_its_name(path):
    def flops(game):
        deal = rh.Table(["ann", "bob"]).deal(game, "Kc Qd Ah 2d Ks 9h 4d As 5d 3d")
        deal.act("call")
        deal.act("check")
        return [(str(event), event.as_dict().get("board")) for event in deal.events if event.kind == "board"]

    assert flops(path) == [
        ("Ks 9h 4d turned up on the top board", "top"),
        ("As 5d 3d turned up on the bottom board", "bottom"),
    ]
    assert flops("holdem+double-board")[1] == ("As 5d 3d turned up on board 2", None)


def test_the_key_is_stored_only_where_it_is_set(path):
    game = rh.game(path)
    assert game_from_data(game_to_data(game)) == pickle.loads(pickle.dumps(game)) == game
    assert "board-names" not in game_to_data(rh.game("holdem+double-board"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"board_names": "top / middle / bottom"}, "a name for each"),
        ({"board_names": "top", "boards": 1}, "two or more"),
        ({"board_names": "top / TOP"}, "the same name"),
        ({"board_names": "top / 2"}, "starts with a letter"),
        ({"board_names": "top / "}, "starts with a letter"),
        ({"board_names": "top / low"}, "'Bottom', which the option board-names does not name"),
    ],
)
def test_refusals(path, options, message):
    with pytest.raises(rh.PokerError, match=message):
        rh.game(path, **options)


def test_batch_finds_each_board_by_its_name(path):
    top, bottom = BOARDS.split(" / ")
    table = f"Bottom,ann,bob,top\n{bottom},{','.join(HANDS.values())},{top}\n"
    ran = batch(table, "--game", path)
    assert (ran.column("top_high_winner"), ran.column("bottom_high_winner")) == (["ann"], ["bob"])
    assert "use --board top,Bottom" in batch(table, "--game", path, "--board", "Bottom,top").refusal


def test_the_table_labels_each_board_by_its_name(path):
    deal = rh.Table(list(HANDS), seed=1).deal(path)
    while not deal.view(None).board:
        deal.act("call" if deal.view(deal.to_act).to_call else "check")
    assert [label for label, _ in shared_rows(deal.view(None))] == ["top", "bottom"]
