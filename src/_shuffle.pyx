# cython: auto_pickle=False, boundscheck=False, wraparound=False
"""The table's shuffle: each card draws a number, and the cards are put in the order of their numbers.

A seed's numbers are those of `random.Random(seed).random()`, as they have always been. They are taken in one call, as
bytes, which is much quicker than a call for each card.
"""

from os import urandom
from random import Random

from libc.stdint cimport uint64_t


cdef enum:
    MOST_CARDS = 54
    BYTES_A_CARD = 8


def shuffled(tuple cards not None, seed):
    """The cards in the order that this text gives them or, with None, in one from the system's secure source."""
    cdef uint64_t draws[MOST_CARDS]
    cdef int card, count = min(len(cards), MOST_CARDS)
    if count < len(cards):
        raise ValueError(f"a deck has at most {MOST_CARDS} cards")
    cdef bytes noise = urandom(BYTES_A_CARD * count) if seed is None else Random(seed).randbytes(BYTES_A_CARD * count)
    cdef const unsigned char *unread = noise
    for card in range(count):  # `random()` is the top 27 bits of one word and the top 26 of the next, over 2 ** 53.
        draws[card] = (word_at(unread) >> 5) << 26 | word_at(unread + 4) >> 6
        unread += BYTES_A_CARD
    return in_order(cards, draws)


cdef uint64_t word_at(const unsigned char *four) noexcept:
    """Four bytes, with the lowest first."""
    return four[0] | <uint64_t>four[1] << 8 | <uint64_t>four[2] << 16 | <uint64_t>four[3] << 24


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
