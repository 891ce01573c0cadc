"""The range syntax, against plain descriptions of the hands that each form names."""

import json
import pickle
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rankhands as rh
from bench import starting_hands
from rankhands import combos
from rankhands._equity.ranges import read_range
from rankhands._equity.starting_hands import ORDER

RANKS = "23456789TJQKA"
CARDS = [rank + suit for rank in RANKS for suit in "cdhs"]
KIND_OF = {CARDS[high] + CARDS[low]: starting_hands.name_of(low, high) for low, high in combinations(range(52), 2)}


def hands_of(kinds):
    return {hand for hand, kind in KIND_OF.items() if kind in kinds}


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("AK", "AKs AKo"),
        ("AKs", "AKs"),
        ("KAo", "AKo"),
        ("AA", "AA"),
        ("AA+", "AA"),
        ("QQ+,AKs", "QQ KK AA AKs"),
        ("ATs+", "ATs AJs AQs AKs"),
        ("KJ+", "KJs KJo KQs KQo"),
        ("T9s+", "T9s"),
        ("T7o+", "T7o T8o T9o"),
        ("22-55", "22 33 44 55"),
        ("55-22", "22 33 44 55"),
        ("A2s-A5s", "A2s A3s A4s A5s"),
        ("K9o-K7o", "K9o K8o K7o"),
        ("JTs-76s", "JTs T9s 98s 87s 76s"),
        ("86-T8", "86s 86o 97s 97o T8s T8o"),
        ("AKs-AKs", "AKs"),
        (" qq + ,\taKS\n", "QQ KK AA AKs"),
        ("QQ+ AKs", "QQ KK AA AKs"),
        ("22 – 33, A K s", "22 33 AKs"),
        ("1010,a10s,109o", "TT ATs T9o"),
        ("AA,AA,KK+", "AA KK"),
    ],
)
def test_forms(text, kinds):
    assert combos(text) == dict.fromkeys(hands_of(kinds.split()), 1.0)


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("AsKs", "AsKs"),
        ("ks as, A♥K♥, 10d9d, [Qc Qd]", "AsKs AhKh Td9d QdQc"),
        ("AhJh+", "AhJh AhQh AhKh"),
        ("JsTs-9s8s", "JsTs Ts9s 9s8s"),
        ("KhKs+", "KsKh AsAh"),
        ("AsKsQdJd, Ah Kh Qc Jc", "AsKsQdJd AhKhQcJc"),
    ],
)
def test_exact_hands(text, hands):
    assert set(combos(text)) == set(hands.split())


def test_random_is_every_hand():
    assert set(combos("Random")) == set(combos("100%")) == set(KIND_OF)


def test_the_last_weight_counts():
    found = combos("AA:0.5, AKs:25%, AhKh:2, KK : .1, KK, QQ, QQ:0, AsAh:0")
    assert (len(found), found["AdAc"], found["AsKs"], found["AhKh"], found["KsKc"]) == (15, 0.5, 0.25, 2.0, 1.0)
    assert set(read_range("AA:0.1 KK:1e-2", None).levels) == {Fraction(1, 10), Fraction(1, 100)}


def test_the_mapping_is_read_only_and_takes_any_spelling():
    found = combos("AKs:0.5")
    assert found["ks as"] == 0.5
    assert [key for key in ("AsKh", "nonsense", None, 7, ["As", "As"]) if key in found] == []
    assert pickle.loads(pickle.dumps(found)) == found
    with pytest.raises(TypeError):
        found["AsKs"] = 1


def test_a_deck_leaves_out_what_it_cannot_deal():
    assert len(combos("random", "short-deck")) == len(combos("100%", "short-deck")) == 630
    assert combos("22+,A2s+", "short-deck") == combos("66+,A6s+")
    assert abs(len(combos("15%", "short-deck")) - 0.15 * 630) <= 6
    with pytest.raises(rh.PokerError, match="no hand that this deck can deal"):
        combos("22-55", "short-deck")


def test_either_joker_serves():
    assert len(read_range("random", rh.game("holdem", jokers=2))) == 1431
    assert len(read_range("AsJk,JkJk", rh.game("holdem", jokers=2))) == 3


@given(st.decimals("0.01", 100, places=2))
def test_a_percentage_is_the_nearest_run_of_the_order(percent):
    found = set(combos(f"{percent}%"))
    assert found == hands_of(ORDER[: len({KIND_OF[hand] for hand in found})])
    assert abs(len(found) - percent * 1326 / 100) <= 6


def test_a_band_of_percentages():
    assert set(combos("5%-15%")) == set(combos("5-15%")) == set(combos("15%")) - set(combos("5%"))
    assert combos("10%") == combos("10.0 %") == combos("0%-10%")


def test_the_order_has_every_starting_hand_once():
    assert sorted(ORDER) == sorted(set(KIND_OF.values()))


def equity_of_suited_hand(name):
    """Against a random hand: every opposing hand on one board of each class, with none of the script's sums."""
    held = [RANKS.index(rank) * 4 for rank in name[:2]]
    left = [card for card in range(52) if card not in held]
    all_boards, weights = starting_hands.board_classes(left, [[1, 2, 3]])
    half_pots = 0
    for weight in np.unique(weights):
        for boards in np.array_split(all_boards[weights == weight], weight):
            ours = rh.score_many(boards | starting_hands.BITS[held].sum())
            for at, first in enumerate(starting_hands.BITS[left]):
                clear = boards & first == 0
                six, mine = boards[clear] | first, ours[clear]
                for second in starting_hands.BITS[left[:at]]:
                    seven = six | second
                    free, theirs = seven != six, rh.score_many(seven, threads=1)
                    won = np.count_nonzero(free & (mine > theirs)) + np.count_nonzero(free & (mine >= theirs))
                    half_pots += int(weight) * int(won)
    return Fraction(half_pots, 2 * starting_hands.DEALS)


def test_two_neighbours_against_an_exact_count():
    better, worse = ORDER[9:11]
    equity = equity_of_suited_hand(better)
    assert equity > equity_of_suited_hand(worse)
    assert (better, round(float(equity), 4)) == ("AQs", 0.6621)


def test_the_whole_order_against_sampled_deals():
    """Each estimate has a standard error of about 0.003."""
    rng, deals = np.random.default_rng(0), 25_000
    orders = rng.permuted(np.tile(np.arange(50, dtype=np.uint8), (deals, 1)), axis=1)[:, :7]
    equities = []
    for name in ORDER:
        held = [RANKS.index(name[0]) * 4, RANKS.index(name[1]) * 4 + (not name.endswith("s"))]
        dealt = np.delete(np.arange(52, dtype=np.uint8), held)[orders]
        ours, theirs = rh.score_many(rh.to_masks(dealt[:, :5]) | starting_hands.BITS[held].sum()), rh.score_many(dealt)
        equities.append(np.mean(ours > theirs) + np.mean(ours == theirs) / 2)
    assert np.max(equities - np.minimum.accumulate(equities)) < 0.015


def test_reported_ranges(cases):
    reports = [json.loads(line) for line in (cases / "reports.jsonl").read_text(encoding="utf-8").splitlines()]
    ranges = {report["range"]: report["combos"] for report in reports if report["kind"] == "range"}
    assert ranges
    assert {text: len(combos(text)) for text in ranges} == ranges


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        (" \t", "is empty"),
        (None, "a range is text"),
        (["AA"], "a range is text"),
        ("AA,,KK", "part 2 .* is empty"),
        (",AA", "part 1 .* is empty"),
        ("AA:0", "every hand has weight 0"),
        ("0%", "is empty"),
        ("QQ+,AKx,22", "part 'AKx' in the range 'QQ\\+,AKx,22'"),
        ("QQ+ AKx 22", "part 'AKx' in"),
        ("1" * 4000 + "-" + "1" * 4000, "write hands such as"),  # A pattern that backtracks takes minutes over this.
        ("randon", "did you mean 'random'"),
        *((text, "write hands such as") for text in ("AK++", "22-", "-22", "%", "-5%", "As??", ":1")),
        ("٢٢", "plain Latin letters"),
        ("AKQ", "3 cards: name a game"),
        ("AAs", "neither suited nor offsuit"),
        ("AsAs", "As is repeated"),
        ("AsKsQdAs", "As is repeated"),
        ("22-AK", "from a pair to a pair"),
        ("A2s-A5o", "suited alike"),
        ("AKs-Q9s", "share their top card"),
        ("101%", "at most 100%"),
        ("AA,AsKsQdJd", "'AsKsQdJd' .* 4 cards, but 'AA' has 2"),
        ("(AsKs)Qd", "down cards"),
        ("KK,AA:-0.5", "'AA:-0.5' .* is negative"),
        *((f"AA:{weight}", "not a finite number") for weight in ("nan", "inf", "-inf", "", "1:2", "1_0", "1/2")),
        ("AA:1e999999999", "too large"),
        ("AA:1e-999", "too small"),
        ("AA:" + "9" * 5000, "not a finite number"),
        ("9" * 20_000 + "%", "too long"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_ranges(text, message):
    with pytest.raises(rh.PokerError, match=message):
        combos(text)


@given(st.lists(st.tuples(st.sampled_from(ORDER), st.integers(0, 8)), min_size=1))
def test_any_list_of_weighted_hands(parts):
    text, last = ",".join(f"{kind}:{quarters / 4}" for kind, quarters in [("AA", 4), *parts, ("KK", 4)]), dict(parts)
    last = {"AA": 4} | last | {"KK": 4}
    assert combos(text) == {hand: last[kind] / 4 for hand, kind in KIND_OF.items() if last.get(kind)}


PIECES = [*"AKQT92sohd+-,,:%. 015e()?♠\ufe0f\x00\ud800İ", "10", "AA", "AKs", "As", "Kh", "Jk", "random", "15%", ":0.5"]


@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text())
def test_any_text_is_read_or_refused(text):
    try:
        found = combos(text)
    except rh.PokerError as error:
        assert str(error).isprintable()
        return
    assert len({len(hand) for hand in found}) == 1
    assert all(0 < weight < float("inf") for weight in found.values())
    assert combos(",".join(f"{hand}:{weight}" for hand, weight in found.items())) == found
