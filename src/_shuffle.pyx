# cython: auto_pickle=False, boundscheck=False, wraparound=False
"""The table's shuffle: each card draws a number, and the cards are put in the order of their numbers.

A seed's numbers are those of `random.Random(seed).random()`, as they have always been.
"""

from os import urandom
from random import Random

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy


cdef enum:
    MOST_CARDS = 54
    DRAW_BITS = 53  # As many as `random()` has.


def shuffled(tuple cards not None, seed):
    """The cards in the order that this text gives them or, with None, in one from the system's secure source."""
    cdef uint64_t draws[MOST_CARDS]
    cdef int card, count = min(len(cards), MOST_CARDS)
    if count < len(cards):
        raise ValueError(f"a deck has at most {MOST_CARDS} cards")
    if seed is None:
        noise = urandom(sizeof(draws))
        memcpy(draws, <const char *>noise, sizeof(draws))
        for card in range(count):
            draws[card] >>= 64 - DRAW_BITS
    else:
        fraction = Random(seed).random
        for card in range(count):
            draws[card] = <int64_t>(<double>fraction() * (<int64_t>1 << DRAW_BITS))
    return in_order(cards, draws)


cdef tuple in_order(tuple cards, const uint64_t *draws):
    """The draws have 53 bits. A card's place is the number of cards that come before it, counted without a branch.

    With draws of 7, 2 and 4, the places are 2, 0 and 1. Of two cards that drew the same, the earlier stays first.
    """
    cdef uint64_t keys[MOST_CARDS]
    cdef uint64_t place
    cdef int card, other, count = len(cards)
    cdef list order = list(cards)
    for card in range(count):
        keys[card] = draws[card] << 6 | card
    for card in range(count):
        place = 0
        for other in range(count):
            place += (keys[other] - keys[card]) >> 63  # The sign, since a key has only 59 bits.
        order[place] = cards[card]
    return tuple(order)
