"""The referee's answers, for hands that were played with real cards."""

import random

import pytest

import rankhands as rh


@pytest.fixture
def ask(table, phone):
    return phone(table().links.url("watch")).ask


def test_it_pays_side_pots_and_shows_the_five(ask):
    players = [
        {"name": "ann", "cards": "Ah Kh", "bet": "1.00"},
        {"name": "bob", "cards": "2c 9s", "bet": "0.50"},
        {"name": "cy", "cards": "Qc Jc", "bet": "1.00"},
        {"name": "dee", "bet": "0.10", "folded": True},
    ]
    showdown = ask("referee", game="holdem+deuces-wild", players=players, board="Qh Jh 9h 9c 4d")["showdown"]
    assert (showdown["winners"], showdown["payouts"]) == (["bob"], {"ann": "1.00", "bob": "1.60"})
    assert [hand["parts"][0]["wins"] for hand in showdown["hands"]] == [True, True, False]
    five = showdown["hands"][1]["parts"][0]["cards"]
    assert sorted(card["card"] + "*" * card["wild"] for card in five) == ["2c*", "9c", "9h", "9s", "Qh"]


def test_with_cards_to_come_it_gives_the_odds(ask):
    players = [{"name": "ann", "cards": "Ah Kh"}, {"name": "bob", "cards": "Qs Qd"}]
    ruling = ask("referee", game="holdem", players=players, board="2h 7h 9c 3s")
    # Nine hearts, three aces and three kings, of 44 cards.
    assert ruling["odds"][0] == {"name": "ann", "equity": f"{15 / 44:.1%}"} and "all 44 deals" in ruling["notes"][0]
    folded = {"name": "cy", "cards": "3h 4h", "folded": True}
    ruling = ask("referee", game="holdem", players=[*players, folded], board="2h 7h 9c 3s")
    assert ruling["odds"][0]["equity"] == f"{13 / 42:.1%}"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"cards": "Ah 2d"}, "Ah"),
        ({"name": "ann"}, "two players"),
        ({"bet": "1"}, "say what ann put in"),
        ({"cards": "QQ+"}, "QQ"),
    ],
)
def test_it_names_the_fault(ask, change, reason):
    players = [{"name": "ann", "cards": "Ah Kh"}, {"name": "bob", "cards": "Qs Qd"} | change]
    assert reason in ask("referee", game="holdem", players=players, board="2h 7h 9c 3s 4s")["reason"]


def test_the_cards_that_it_asks_for_get_a_ruling_in_every_game(ask):
    for name in rh.games():
        shape = ask("shape", game=name, players=3)
        deck = [card for card in shape["deck"] if not (shape["grows"] and card[0] == "4")]  # An up four brings a card.
        random.Random(name).shuffle(deck)

        def cards(count, deck=deck):
            return " ".join(deck.pop() for _ in range(count))

        form = "({}) {}" if shape["down_matters"] and shape["down"] else "{} {}"
        players = [{"name": who, "cards": form.format(cards(shape["down"]), cards(shape["up"]))} for who in "abc"]
        board = " / ".join(cards(shape["board"]) for _ in shape["board_labels"])
        assert ask("referee", game=name, players=players, board=board).get("showdown"), name
