"""Every way to write a card or a hand."""

import array
from collections import deque
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rankhands as rh
from tests import reference

RANK_WORDS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"]
SUIT_WORDS = ["clubs", "diamonds", "hearts", "spades"]
EMOJI, PLAIN = "\N{VARIATION SELECTOR-16}", "\N{VARIATION SELECTOR-15}"
SEPARATORS = [" ", ",", ", ", "-", " - ", "\t", "\n", "\r\n", "' '", '","', "][", "\N{NO-BREAK SPACE}"]


def character(card):
    """The Unicode card. Its block has a row for each suit, and a knight between the jack and the queen."""
    return chr(0x1F0D0 - 0x10 * (card % 4) + [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 14, 1][card // 4])


def short_spellings(card):
    rank, suit = reference.TEXTS[card]
    ranks = {rank, rank.lower(), rank.replace("T", "10")}
    symbols = [row[card % 4] + selector for row in ("♣♦♥♠", "♧♢♡♤") for selector in ("", EMOJI, PLAIN)]
    pairs = list(product(sorted(ranks), (suit, suit.upper(), *symbols)))
    return [rank + suit for rank, suit in pairs] + [suit + rank for rank, suit in pairs] + [character(card)]


def spellings(card):
    words = f"{RANK_WORDS[card // 4]} of {SUIT_WORDS[card % 4]}"
    return [*short_spellings(card), words, words.upper(), words.title()]


def read(hand):
    """The mask of a hand, checked to be the same hand that the one-hand path reads."""
    masks = rh.to_masks([hand])
    assert rh.score(hand) == rh.rank(hand).score == rh.score_many(masks)[0]
    return int(masks[0])


@pytest.mark.parametrize("card", range(52), ids=reference.TEXTS.__getitem__)
def test_every_spelling_of_a_card(card):
    for text in spellings(card):
        assert read(text) == read([text]) == reference.mask([card]), text
        assert list(rh.rank(text).cards) == [reference.TEXTS[card]]


def test_the_unicode_cards_are_the_ones_meant():
    assert character(51) == "\N{PLAYING CARD ACE OF SPADES}"
    assert character(40) == "\N{PLAYING CARD QUEEN OF CLUBS}"
    assert character(33) == "\N{PLAYING CARD TEN OF DIAMONDS}"


@pytest.mark.parametrize("joker", ["Jk", "JK", "jk", "joker", "JOKER", "\U0001f0cf", "\U0001f0df", "\U0001f0bf"])
def test_jokers(joker):
    assert read(f"As {joker}") == read(["As", joker]) == reference.mask([51, 52])
    assert read(f"{joker} As {joker}") == read([joker, "As", joker]) == reference.mask([51, 52, 53])


@pytest.mark.parametrize(
    "text",
    [
        "As Kd Th",
        "AsKd10h",
        "askdth",
        "ASKDTH",
        "SADKH10",
        "sAdKhT",
        "  As,Kd , Th\n",
        "As-Kd-Th",
        "['As', 'Kd', 'Th']",
        '["As","Kd","Th"]',
        "[As Kd] [Th]",
        "(As Kd) Th",
        "(As)Kd(Th)",
        "A♠K♦10♥",
        f"A♠{EMOJI}K♦{EMOJI}10♥{EMOJI}",
        "♤A ♢K ♡10",
        "🂡🃎🂺",
        "ace of spades, king of diamonds, ten of hearts",
        "Ace of Spades King of Diamonds 10 of Hearts",
        "ace of spades Kd ♥10",
    ],
)
def test_hands_as_text(text):
    assert read(text) == reference.mask(reference.ids("As Kd Th"))


@pytest.mark.parametrize(("text", "cards"), [("JkKs", "Jk Ks"), ("JsJkJh", "Js Jk Jh"), ("SJSK", "Js Ks")])
def test_a_joker_joined_to_other_cards(text, cards):
    assert read(text) == reference.mask(reference.ids(cards))


@pytest.mark.parametrize(
    "hand",
    [
        ["As", "Kd", "2c"],
        ("ace of spades", "K♦", "c2"),
        [51, 45, 0],
        (51, 45, 0),
        ["As", 45, "2c"],
        bytes([51, 45, 0]),
        bytearray([51, 45, 0]),
        bytes([51, 45, 0, 255, 255]),
        array.array("q", [51, 45, 0]),
        deque([51, 45, 0]),
        np.array([51, 45, 0], dtype=np.uint8),
        np.array([51, 45, 0], dtype=np.int64),
        np.array([51, 9, 45, 9, 0], dtype=np.int16)[::2],
        np.array(["As", "Kd", "2c"]),
        [np.uint8(51), np.int64(45), np.int32(0)],
        np.str_("As Kd 2c"),
    ],
    ids=repr,
)
def test_hands_as_sequences(hand):
    assert read(hand) == reference.mask([51, 45, 0])


def test_the_whole_deck_in_one_text():
    assert read("".join(reference.TEXTS)) == read(range(54)) == reference.mask(range(54))


@pytest.mark.parametrize(
    "bad",
    [
        *["A", "s", "1s", "0s", "11s", "100s", "Ax", "AA", "ss", "A♠♠", "Ass", "J", "jok", "jokers", "?", "A?", "***"],
        *["ace", "ace of", "ace of swords", "one of spades", "\N{PLAYING CARD KNIGHT OF SPADES}"],
        *["\N{CYRILLIC CAPITAL LETTER A}s", "é"],
    ],
)
def test_what_is_no_card_is_named(bad):
    for hand in (bad, f"Kd {bad}", f"{bad}, Kd", ["Kd", bad]):
        with pytest.raises(rh.CardError) as caught:
            rh.score(hand)
        assert bad.split()[0][-1] in str(caught.value)


@pytest.mark.parametrize("unknown", ["??", "\N{PLAYING CARD BACK}"])
def test_an_unknown_card_is_never_a_joker(unknown):
    with pytest.raises(rh.CardError, match=r"\?\?"):
        rh.score(f"As {unknown}")


@pytest.mark.parametrize("text", [EMOJI, "(As Kd", "As Kd)", "((As) Kd)", "As\0Kd", "As \x1b[31m", "As \ud800", "A s"])
def test_broken_text(text):
    with pytest.raises(rh.PokerError) as caught:
        rh.score(text)
    assert str(caught.value).isprintable()
    with pytest.raises(rh.PokerError, match="row 1"):
        rh.score_many(["As", text])


@given(st.data(), st.lists(st.integers(0, 51), min_size=1, max_size=12, unique=True))
def test_any_mix_of_spellings_and_separators(data, cards):
    parts = [data.draw(st.sampled_from(spellings(card))) + data.draw(st.sampled_from(SEPARATORS)) for card in cards]
    assert read("".join(parts)) == reference.mask(cards)


@given(st.data(), st.lists(st.integers(0, 51), min_size=1, max_size=12, unique=True))
def test_any_mix_of_short_spellings_joined(data, cards):
    assert read("".join(data.draw(st.sampled_from(short_spellings(card))) for card in cards)) == reference.mask(cards)


@settings(max_examples=300)
@given(st.text(max_size=8) | st.text("AKJT1029 schdk♠,()?" + EMOJI, max_size=8))
def test_any_text_is_read_or_refused_alike_in_one_hand_and_in_a_batch(text):
    try:
        score = rh.score(text)
    except rh.PokerError:
        with pytest.raises(rh.PokerError, match="row 0"):
            rh.score_many([text])
    else:
        assert rh.score_many([text]).tolist() == [score]
