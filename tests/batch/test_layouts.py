"""Finding the cards, and judging them."""

import json
import random

import pytest

import rankhands as rh
from rankhands._rules import shape_at
from tests import reference
from tests.batch.tables import HANDS, SCORES, batch, run, score

BOARD = "Qs Js Ts 3d 4d"
ROYAL, PAIR = score(f"As Ks {BOARD}"), score(f"2c 2d {BOARD}")


@pytest.mark.parametrize(
    "table",
    [
        f"id,hole,board\n1,As Ks,{BOARD}",
        f"Community Cards,Hole Cards\n{BOARD},As Ks",
        "hand,flop,turn,river\nAs Ks,Qs Js Ts,3d,4d",
        "h1,h2,b1,b2,b3,b4,b5\nAs,Ks,Qs,Js,Ts,3d,4d",
        "Card 1,Card 2,Card 3,Card 4,Card 5,Card 6,turn\nAs,Ks,Qs,Js,Ts,,12",
        f"As Ks,{BOARD}",
        "As Ks,Qs Js Ts,3d,4d",
        "ann,As,Ks,Qs,Js,Ts",
        "S1,C1,S2,C2,S3,C3,S4,C4,S5,C5,CLASS\n2,1,2,13,2,12,2,11,2,10,9",
        "rank1,rank2,rank3,rank4,rank5,suit1,suit2,suit3,suit4,suit5\nace,K,q,J,10,Spades,s,♠,S,spade",
    ],
)
def test_one_hand_is_found(table):
    assert batch(table).scores() == [ROYAL]


@pytest.mark.parametrize(
    ("table", "first", "second"),
    [
        (f"hero,villain,board\nAs Ks,2c 2d,{BOARD}", "hero", "villain"),
        (f"ann,bob,board\nAs Ks,2c 2d,{BOARD}", "ann", "bob"),
        (f"p1_c1,p1_c2,p2_c1,p2_c2,board\nAs,Ks,2c,2d,{BOARD}", "1", "2"),
        (f"As Ks,2c 2d,{BOARD}", "1", "2"),
        ("p1,p2\nAh Kh Qh Jh Th,2c 2d Qs Js Ts 3d 4d", "p1", "p2"),
    ],
)
def test_rivals_are_found(table, first, second):
    (row,) = batch(table, "--json").objects
    assert (row[f"score_{first}"], row[f"score_{second}"], row["winner"]) == (ROYAL, PAIR, first)


def test_ties_and_empty_seats():
    table = f"p1,p2,p3,board\nAh 2c,,Ad 2d,{BOARD}\n7c 8d,As Ks,2c 2d,{BOARD}\n"
    assert batch(table).column("winner") == ["p1+p3", "p2"]
    assert batch(table).scores("score_p2") == [None, ROYAL]
    (summary,) = batch(table, "--summary", "--json").objects
    assert (summary["wins"], summary["ties"]) == ({"p1": 0, "p2": 1, "p3": 0}, {"p1": 1, "p2": 0, "p3": 1})
    assert "line 4: there are no cards in column 'p2'" in batch(f"{table}As Ks,,,{BOARD}").refusal


def test_doubt_names_the_columns_and_the_flags():
    table = f"dealt,kept\n{HANDS[0]},{HANDS[1]}\n"
    assert all(words in batch(table).refusal for words in ("'dealt', 'kept'", "--hand dealt", "--board"))
    assert batch(table, "--hand", "KEPT").scores() == batch(table, "--hand", "2").scores() == [SCORES[1]]
    assert batch(table, "--hand", "dealt,kept").scores() == batch(table, "--hand", "1-2").scores() == [SCORES[0]]
    assert batch(table, "--hand", "dealt", "--hand", "kept").column("winner") == ["dealt"]
    assert "did you mean 'kept'?" in batch(table, "--hand", "kpet").refusal
    assert "named twice" in batch(table, "--hand", "kept", "--board", "2").refusal


def test_ids_are_read_only_when_asked_for():
    table = "a,b,c,d,e\n51,47,43,39,35\n0,1,255,,77\n"
    assert "--cells ids" in batch(table).refusal
    assert "line 3: column 'e': '77' is no card's id" in batch(table, "--hand", "a-e", "--cells", "ids").refusal
    assert batch(table.replace("77", "2"), "--hand", "a-e", "--cells", "ids").scores() == [ROYAL, score("2c 2d 2h")]


def test_serial_numbers_are_not_cards():
    assert batch("id,x\n" + "".join(f"h{row},{hand}\n" for row, hand in enumerate(HANDS, 1))).scores() == SCORES


def test_numbered_pairs():
    assert "line 1: column 'rank_5': '14' is no card's rank" in batch("1,10,1,11,1,13,1,12,1,14,9").refusal
    after_a_row_number = "5,1,10,1,11,1,13,1,12,1,1\n6,2,10,2,11,2,13,2,12,2,1"
    assert "--hand" in batch(after_a_row_number).refusal
    assert batch(after_a_row_number, "--hand", "2-11").scores() == [ROYAL, ROYAL]


def test_rows_of_different_lengths():
    assert batch("As,Ks,Qs,Js,Ts\n2c,2d,Qs,Js,Ts,3d,4d\n").scores() == [ROYAL, PAIR]


def test_a_card_cannot_span_two_cells():
    assert "line 3: column 'c1': unknown card 'A'" in batch("c1,c2\n2c,2d\nA,s\n3c,3d").refusal


def test_the_deck_has_one_of_each_card_and_two_jokers():
    assert "card As is repeated: it is in both column 'hole' and" in batch("hole,board\nAs Ks,As 2c 3c").refusal
    assert batch("hole,board\nJk As,Jk Ad Ah").column("category") == ["five of a kind"]
    assert "three times" in batch("hole,board\nJk Jk,Jk Ad Ah").refusal
    assert "three times" in batch("p1,p2,board\nJk 2c,Jk 3c,Jk Ad Ah").refusal
    assert "line 2: card 2c is not in the short deck" in batch("hand\n2c As", "--ranking", "short-deck").refusal


def test_added_columns_never_replace_others():
    ran = batch(f"hand,score\n{HANDS[0]},7\n")
    assert (ran.scores(), ran.scores("new_score")) == ([7], [ROYAL])


def test_euler(cases):
    path = cases / "euler54.txt"
    assert run(path).column("winner").count("1") == 376
    assert batch(path.read_text().replace(" ", ",")).column("winner").count("1") == 376
    assert json.loads(run(path, "--summary", "--json").out)["wins"] == {"1": 376, "2": 624}
    assert run(path, "--split", "1").scores()[0] == rh.score(path.read_text().splitlines()[0])


def test_uci(cases):
    rows = run(cases / "uci-poker-hand.data").rows
    assert len(rows) == 25_010
    for row in rows:
        assert row["category"] == reference.CATEGORY_NAMES[min(8, int(row["column_11"]))]
        assert (row["description"] == "royal flush") == (row["column_11"] == "9")


@pytest.mark.parametrize("ranking", reference.RANKINGS)
def test_rankings_and_wilds(ranking):
    rng, wild = random.Random(1), () if ranking in reference.BADUGIS else reference.ids("Kh Ks")
    hands = [reference.text(rng.sample(reference.deck(ranking), 6)) for _ in range(25)]
    ran = batch("\n".join(hands), "--ranking", ranking, *(["--wild", "Kh,Ks"] if wild else []))
    assert ran.scores() == [score(hand, ranking, wild) for hand in hands]


@pytest.mark.parametrize(
    "name",
    [
        *("holdem", "holdem+red-wild", "omaha", "omaha-hi-lo", "omaha-5", "stud-hi-lo", "razz", "short-deck", "badugi"),
        *("chicago", "newark", "holdem+harem", "seven-card-stud+hi-lo+mutany", "punjab-5", "rohr", "cowboy"),
    ],
)
def test_games_have_the_winners_of_showdown(name):
    game, rng, lines, winners = rh.game(name), random.Random(2), ["p1,p2,p3,board"], []
    shape = shape_at(game, 3)
    for _ in range(60):
        deck = iter(rng.sample(reference.deck(game.ranking), 30))

        def take(count, deck=deck):
            return reference.text([next(deck) for _ in range(count)])

        hands = {seat: f"({take(shape.down)}) {take(shape.up)}" for seat in ("p1", "p2", "p3")}
        lines.append(",".join([*hands.values(), board := take(shape.board)]))
        winners.append("+".join(rh.showdown(game, hands, board).winners))
    assert (
        batch(
            "\n".join(lines), "--game", name, "--hand", "p1", "--hand", "p2", "--hand", "p3", "--board", "board"
        ).column("winner")
        == winners
    )


def test_omaha_uses_two_cards_whether_or_not_the_board_is_apart():
    both = [score("As Kd Qs Js 2s"), score("As Kd Qs Js 9s")]
    assert batch("hole,board\nAs Kd 4c 3c,Qs Js 2s\nAs Kd 4c 3c,Qs Js 2s 9s", "--game", "omaha").scores() == both
    assert batch("As Kd 4c 3c Qs Js 2s\nAs Kd 4c 3c Qs Js 2s 9s", "--game", "omaha").scores() == both


@pytest.mark.parametrize(
    ("table", "options", "words"),
    [
        (
            f"hole,board\nAs Ks 2c 2d,{BOARD}",
            ["--game", "holdem"],
            "line 2: column 'hole' has 4 cards, but holdem takes 2",
        ),
        ("hole,board\nAs Ks,2c 2d", ["--game", "holdem"], "the board has 2 cards, but holdem takes 0, 3, 4 or 5"),
        (f"hole,board\nAs Jk,{BOARD}", ["--game", "holdem"], "--set jokers"),
        ("Ah Kd 7c 8c 9d 2s 3h", ["--game", "chicago"], "in parentheses"),
        ("p1,p2\nAs 2c,3d 4d\nAs 2c,3d 4d 5d", ["--ranking", "ace-to-five", "--hand", "1", "--hand", "2"], "line 3"),
        ("As Ks Qs", ["--split", "2"], "3 cards do not make 2 hands"),
    ],
)
def test_cards_that_could_not_be_dealt(table, options, words):
    assert words in batch(table, *options).refusal
