"""Checking what is to be counted, and splitting it by the number of wild cards in the hand."""

from math import comb
from typing import NamedTuple

from rankhands import _census
from rankhands._base.errors import CardError, PokerError, shown, whole_number
from rankhands._base.faults import Problem, fault_error
from rankhands._base.ids import JOKER_IDS, JOKERS, ids_of, mask_of
from rankhands._cards import HandLike, read_hands
from rankhands._hands import Ranking


class HandSet(NamedTuple):
    """The hands with one number of wild cards: an `rh_hand_set` of csrc/census/census.h."""

    ranking: int
    held: int
    pool: int
    naturals: int
    wilds: int


def read_hand_sets(
    cards: object, ranking: Ranking, wild: int, jokers: object, holding: HandLike, dead: HandLike
) -> dict[HandSet, int]:
    """Every set of hands that can be dealt, with the number of ways to choose its wild cards."""
    size = _whole("the number of cards", cards, 1, _census.MOST_CARDS)
    held, pool = _read_deck(ranking, _whole("jokers", jokers, 0, len(JOKER_IDS)), holding, dead)
    if held.bit_count() > size:
        raise CardError(f"holding has {held.bit_count()} cards, but the hand, which includes them, has only {size}")
    if pool.bit_count() < size:
        raise CardError(f"too many dead cards: a hand of {size} cannot be dealt from the {pool.bit_count()} left")

    wild |= JOKERS
    to_draw, undealt = size - held.bit_count(), pool & ~held
    wilds_left, naturals_left = (undealt & wild).bit_count(), (undealt & ~wild).bit_count()
    hand_sets = {}
    for drawn in range(max(0, to_draw - naturals_left), min(to_draw, wilds_left) + 1):
        wilds = (held & wild).bit_count() + drawn
        hand_sets[HandSet(ranking.code, held & ~wild, pool & ~wild, size - wilds, wilds)] = comb(wilds_left, drawn)
    return hand_sets


def _read_deck(ranking: Ranking, jokers: int, holding: HandLike, dead: HandLike) -> tuple[int, int]:
    """The masks of the held cards, and of all the cards that are not dead."""
    if jokers and not ranking.wilds:
        raise PokerError(f"{ranking.name} is played without jokers")
    held, gone = (cards.mask for cards in read_hands([("holding", holding), ("dead", dead)]))
    for owner, mask in (("holding", held), ("dead", gone)):
        if stray := mask & ~ranking.deck & ~(JOKERS if ranking.wilds else 0):
            raise CardError(f"{owner}: {fault_error(Problem.NOT_IN_DECK, ids_of(stray)[0])}")
    named = (held | gone) & JOKERS
    if named.bit_count() > jokers:
        in_deck = ("no jokers", "one joker")[jokers]
        raise CardError(f"card Jk is held or dead, but the deck has {in_deck}: set jokers to {named.bit_count()}")
    in_deck_too = named if named.bit_count() == jokers else mask_of(JOKER_IDS[:jokers])
    return held, (ranking.deck | in_deck_too) & ~gone


def _whole(name: str, value: object, least: int, most: int) -> int:
    number = whole_number(value)
    if number is None or not least <= number <= most:
        raise PokerError(f"{name} must be a whole number from {least} to {most}, not {shown(value)}")
    return number
