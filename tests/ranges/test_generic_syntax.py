"""The generic syntax and pasted forms, against published counts and a matcher that tries every order of a hand."""

import pickle
import random
import re
from itertools import combinations, permutations
from math import comb
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rankhands as rh
from rankhands import combos

RANKS = "23456789TJQKA"
CARDS = [rank + suit for rank in RANKS for suit in "cdhs"]
LISTS = {"[A-T]": "AKQJT", "[2,5-7,K]": "2567K", "$W": "A2345", "[9-]": "23456789", "[Q+]": "QKA", "*": RANKS}


def cards_of(hand):
    return [hand[at : at + 2] for at in range(0, len(hand), 2)]


def fits(pattern, hand):
    """`pattern` has a rank and a suit, as written, for each card."""
    return any(fits_in_order(pattern, cards) for cards in permutations(hand, len(pattern)))


def fits_in_order(pattern, cards):
    for side, variables in ((0, "RONP"), (1, "wxyz")):
        named, meant = {each[side] for each in pattern}, {}
        for written, actual in ((each[side], card[side]) for each, card in zip(pattern, cards, strict=True)):
            if written and written in variables:
                if actual in named or meant.setdefault(written, actual) != actual:
                    return False
            elif written and actual not in LISTS.get(written, written):
                return False
        if len(set(meant.values())) < len(meant):
            return False
    return True


def text_of(pattern):
    return "".join(rank + suit for rank, suit in pattern)


def is_read_as_written(pattern):
    """Not `AKs`, `AKO`, `AAx` and the like, which have meanings of their own; and no card twice."""
    text, exact = text_of(pattern), [each for each in pattern if each[0] in RANKS and each[1] in list("cdhs")]
    stem = text.rstrip("*x")
    trails = "x" in text[len(stem) :] and not set(stem) & set("wxyz")
    is_kind = len(stem) == 3 and stem[0] in RANKS and stem[1] in RANKS + "x" and stem[2] in "sO"
    return not trails and not is_kind and len(set(exact)) == len(exact) and "ON" not in text[1:3] * text.isalpha()


ranks = st.sampled_from([*"AAKQ72RRON", *LISTS])
patterns = st.lists(st.tuples(ranks, st.sampled_from(["", "", "", *"shxxyz"])), min_size=1, max_size=4)
trees = st.recursive(
    patterns.filter(is_read_as_written), lambda inner: st.tuples(inner, st.sampled_from(",:!"), inner), max_leaves=4
)


def tree_text(tree):
    return text_of(tree) if isinstance(tree, list) else f"({tree_text(tree[0])}){tree[1]}({tree_text(tree[2])})"


def holds(tree, hand):
    if isinstance(tree, list):
        return fits(tree, hand)
    left, right = holds(tree[0], hand), holds(tree[2], hand)
    return {",": left or right, ":": left and right, "!": left and not right}[tree[1]]


@settings(max_examples=120, deadline=None)
@given(trees, st.integers(0, 99))
def test_any_range_against_the_slow_matcher(tree, seed):
    try:
        found = combos(tree_text(tree), "omaha")._range
    except rh.PokerError as error:
        assert "is empty" in str(error)
        inside = []
    else:
        inside = found.masks
    rng = random.Random(seed)
    likely = [card for card in CARDS if card[0] in "AKQ72"]
    hands = [rng.sample(deck, 4) for deck in (CARDS, likely) for _ in range(40)]
    if len(inside):
        hands += [text.split() for text in rh.to_text(inside[rng.choices(range(len(inside)), k=20)])]
    for hand, mask in zip(hands, rh.to_masks([" ".join(hand) for hand in hands]), strict=True):
        assert (mask in inside if len(inside) else False) == holds(tree, hand), hand


@pytest.mark.parametrize(
    ("game", "text", "count"),
    [
        *(("omaha", text, 270_725) for text in ("*", "****", "random", "A,!A")),
        *(("omaha", text, 6_961) for text in ("AA", "AAxx", "AA**", "aa", "AsAh,AA")),
        *(("omaha", text, 864) for text in ("AA:xxyy", "AA$ds", "AA : $ds", "$ds:AA", "AxAyxy")),
        ("omaha", "AA!AAA", 6_768),
        ("omaha", "KQJT", 256),
        ("omaha", "AxAyKxKy", 6),
        ("omaha", "AKQJ-T987", 5 * 256),
        ("omaha", "T987+", 5 * 256),
        ("omaha", "[KK+][22-55]", 8 * 36),
        ("omaha", "[A-T][A-T][A-T][A-T]", comb(20, 4)),
        ("omaha", "{$W$W$W$W}", 5 * 256),
        ("omaha", "AARR", 6 * 12 * 6),
        ("omaha", "ssxx", 78 * 3 * 78),
        ("omaha", "AsKsxx", comb(50, 2)),
        # Omaha's hands by their pairs and by their suits, as they are published.
        ("omaha", "$np", 183_040),
        ("omaha", "RRON", 82_368),
        ("omaha", "RROO", 2_808),
        ("omaha", "RRR!RRRR", 2_496),
        ("omaha", "$ds", 36_504),
        ("omaha", "$ss", 158_184),
        ("omaha", "wxyz", 28_561),
        ("omaha", "xxxy", 44_616),
        ("omaha", "xxxx", 2_860),
        # Five cards: full houses, two pairs, and flushes with the straight flushes.
        ("five-card-draw", "RRROO", 3_744),
        ("five-card-draw", "RROON", 123_552),
        ("omaha-5", "xxxxx", 5_108 + 40),
        ("badugi", "RwOxNyPz", 17_160),
        ("seven-card-stud", "RRR", 52),
        ("seven-card-stud", "RR!RRR", 3_744),
        ("razz", "{$W$W$W}", 640),
        ("razz", "{$L$L$L}", 3_584),
        ("holdem", "A", 198),
        ("holdem", "xx", 312),
        ("short-deck", "RR", 54),
    ],
)
def test_counts(game, text, count):
    assert len(combos(text, game)) == count


@pytest.mark.parametrize(
    ("pasted", "meaning"),
    [
        ("AA@50", "AA:0.5"),
        ("(AA@50,KK)@50", "AA:0.25,KK:0.5"),
        ("[50]AA,KK[/50]", "KK+:0.5"),
        ("QQ,[12.5]AA,KK[/12.5],[25]JJ[/25][75]TT[/75],22", "QQ,22,KK+:0.125,JJ:0.25,TT:0.75"),
        ("Axs", "A2s+"),
        ("Axo", "A2o+"),
        ("Ax", "AA,A2+"),
        ("Kxs", "AKs,K2s+"),
        ("AK-87s", "AKs-87s"),
        ("AK;QQ", "AK,QQ"),
        ("AA,KK,", "KK+"),
        ("AA:1.0,AKs:0.25,\nAsKs:0.5\n", "AA,AKs:0.25,AsKs:0.5"),
        ("{ QQ+, AKs }", "QQ+,AKs"),
        ("['AsKs', 'QdQc']", "AsKs,QdQc"),
        ("[As,Ks]Qd", "AsQd,KsQd"),
        ("AsKs QdQc", "AsKs,QdQc"),
        ("TT-", "22-TT"),
        ("AxJx+", "AJs+"),
        ("15%!RR", "15%,22+:0"),
        ("A:22", "AA:22,A2+:22"),
        ("A:(2)", "A2"),
        ("RR:55-22", "22-55"),
    ],
)
def test_pasted_forms(pasted, meaning):
    assert combos(pasted, "holdem") == combos(meaning)


@pytest.mark.parametrize("text", ["AK;QQ+ 76s", "33-77;JTs-87s", "KTo+,A9s+ 2c2d", "T8-64"])
def test_against_pokerkit(text):
    theirs = pytest.importorskip("pokerkit").parse_range(text)
    assert {frozenset(cards_of(hand)) for hand in combos(text)} == {frozenset(map(repr, hand)) for hand in theirs}


@pytest.mark.parametrize(("heading", "game"), [("Hold'em's forms", "holdem"), ("Patterns", "omaha")])
def test_the_counts_in_the_manual(heading, game):
    page = (Path(__file__).parents[2] / "docs/reference/ranges.md").read_text(encoding="utf-8")
    section = page.split(f"## {heading}\n")[1].split("\n## ")[0]
    rows = re.findall(r"^\| (`.*?`) \| .* \| ([0-9, ]+) \|$", section, re.MULTILINE)
    assert len(rows) > 10
    for texts, counts in rows:
        found = [f"{len(combos(text, game)):,}" for text in re.findall("`(.*?)`", texts)]
        assert list(dict.fromkeys(found)) == list(dict.fromkeys(counts.split(", "))), texts


def test_the_last_weight_counts_between_patterns_and_exact_hands():
    found = combos("AsAhKsKh:3,AA:0.5,KK@25,AdAcKdKc:2,AAA:0", "omaha")
    assert [found[hand] for hand in ("AsAhKsKh", "AsAh7c2d", "AdAcKdKc")] == [0.25, 0.5, 2]
    assert len(found) == 2 * 6961 - 36 - 193


def test_streets_count_each_way_to_be_dealt():
    expected = {}
    for first in combinations(CARDS, 3):
        if fits([("A", ""), ("2", "")], first):
            for fourth in (card for card in CARDS if card[0] in "23" and card not in first):
                hand = frozenset((*first, fourth))
                expected[hand] = expected.get(hand, 0) + (0.5 if fourth[0] == "3" else 1)
    found = combos("A2 | 2, 3@50", "razz")
    assert {frozenset(cards_of(hand)): weight for hand, weight in found.items()} == expected


def test_a_joker_fits_only_a_star_or_its_name():
    found = combos("A*", jokers=2)
    assert len(found) == len(dict(found)) == 198 + 4
    assert combos(found.text, jokers=2) == pickle.loads(pickle.dumps(found)) == found
    assert len(combos("AR", jokers=2)) == 192


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("AA,KK,QQ,AKs,AQs,AJs", "QQ+,AJs+"),
        ("A5s:.5,A4s:.5,A3s@50,99,88,KQ,AsTd", "99-88,KQ,AsTd,A5s-A3s:0.5"),
    ],
)
def test_short_text(text, short):
    assert combos(text).text == short


@given(st.dictionaries(st.sampled_from([*combos("QQ+,AT+,KJ+,32s"), "AJs+", "22+", "Kxo", "15%"]), st.floats(0.01, 9)))
def test_two_card_text_reads_back(weights):
    found = combos({"77": 1} | weights)
    assert combos(found.text) == found


@pytest.mark.parametrize(
    ("game", "text"),
    [("omaha", "AA$ds@50,KQJT,AsKhQd:3"), ("razz", "A2,xxx@10"), ("razz", "AA|[A,K]"), ("cowboy", "A,h:2")],
)
def test_longer_hands_read_back_with_and_without_their_source(game, text):
    found = combos(text, game)
    listed = combos(dict(found), game)
    assert combos(found.text, game) == combos(listed.text, game) == listed == found
    assert len(found.text) <= len(text)
    assert len(listed.text) < len(",".join(f"{hand}:{weight:g}" for hand, weight in found.items()))
    assert pickle.loads(pickle.dumps(found)).text == found.text


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        ("omaha", "AAKQJ", "5 cards, but omaha takes 4"),
        ("omaha", "AAKKds", "write \\$ds"),
        ("omaha", "AAGG", "write hands such as"),
        ("omaha", "AA$q", "no macro"),
        ("omaha", "$dsAA", "comes last"),
        ("omaha", "[456]A", "commas between the choices"),
        ("omaha", "AKQJ+", "no higher"),
        ("omaha", "AA:22!K", "a weight comes last"),
        ("omaha", "AA:(KK@50)", "no weights of its own"),
        ("omaha", "AA:nan", "not a finite number"),
        ("omaha", "15%6h", "one order"),
        ("omaha", "AA|K", "between the streets"),
        ("omaha", "(AA,KK", "a \\) is missing"),
        ("omaha", "AA]", "closes nothing"),
        ("omaha", "AA!A", "is empty"),
        ("holdem", "[50]AA[/25]", "closes no"),
        ("holdem", "\u0410K", "Cyrillic"),
        ("razz", "A23,A234", "4 cards, but 'A23' has 3"),
        ("razz", "A23|45", "its street has 1"),
        ("razz", "*|*|*", "more than 4,194,304 ways"),
        ("razz", "AAKKQQJ:x", "too many to search"),
        ("omaha-6", "*", "20,358,520 hands"),
        ("omaha-5", "10%", "too many hands of 5 cards"),
        ("omaha", "(" * 5000 + "AA" + ")" * 5000, "nested too deeply"),
        ("omaha", "AA," * 400_000, "300,000 parts"),
        ("omaha", "AA " * 400_000, "300,000 parts"),
        ("omaha", "A" * 9_000_000, "8,000,000 characters"),
        ("omaha", "[22+]" * 4, "more than 2,000 patterns"),
        ("omaha-5", ",".join(f"RRON{rank}:{n}" for rank in RANKS for n in range(1, 99)), "too many patterns"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(game, text, message):
    with pytest.raises(rh.PokerError, match=message):
        combos(text, game)


PIECES = [*"AKT92sohxyRN*+-,;:!@|()[]{}$% 5.", "$ds", "$W", "[A-T]", "[50]", "[/50]", "AA", "As", "Jk", "random"]


@settings(max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), st.sampled_from(["holdem+jokers=2", "razz"]))
def test_any_text_is_refused_or_reads_back(text, game):
    try:
        found = combos(text.replace("%", "") if game == "razz" else text, game)
    except rh.PokerError as error:
        assert str(error).isprintable()
        return
    if len(found) < 3000:
        assert combos(found.text, game) == found
