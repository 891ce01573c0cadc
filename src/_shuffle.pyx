# cython: auto_pickle=False, boundscheck=False, wraparound=False
"""The table's shuffle: each card draws a number, and the cards are put in the order of their numbers.

A seed's numbers are those of `random.Random(seed).random()`, as they have always been. Setting up that generator, the
Mersenne Twister, takes a tenth of a whole deal. So this makes only the few words of its output that one deck needs.
"""

from os import urandom

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

try:  # Python's own is quicker than OpenSSL's on a few bytes, and to import.
    from _sha2 import sha512
except ImportError:
    try:
        from _sha512 import sha512  # Its name up to 3.11.
    except ImportError:
        from hashlib import sha512

cdef enum:
    MOST_CARDS = 54
    WORDS = 624  # Of the generator's state.
    LAG = 397  # Output i is made from words i, i + 1 and i + LAG.

# The state from which every seeding starts.
cdef uint32_t unseeded[WORDS]
cdef uint32_t number
unseeded[0] = 19650218
for number in range(1, WORDS):
    unseeded[number] = 1812433253U * (unseeded[number - 1] ^ unseeded[number - 1] >> 30) + number


def shuffled(tuple cards not None, seed):
    """The cards in the order that this text gives them or, with None, in one from the system's secure source."""
    cdef uint64_t draws[MOST_CARDS]
    cdef uint32_t state[WORDS]
    cdef int card, count = min(len(cards), MOST_CARDS)
    if count < len(cards):
        raise ValueError(f"a deck has at most {MOST_CARDS} cards")
    if seed is None:
        noise = urandom(sizeof(draws))
        memcpy(draws, <const char *>noise, sizeof(draws))
        for card in range(count):
            draws[card] >>= 11
    else:
        text = seed.encode()
        seed_state(state, text + sha512(text).digest())
        for card in range(count):  # `random()` is these 53 bits, over 2 ** 53.
            draws[card] = <uint64_t>(output(state, 2 * card) >> 5) << 26 | output(state, 2 * card + 1) >> 6
    return in_order(cards, draws)


cdef int seed_state(uint32_t *state, bytes seed) except -1:
    """The generator's `init_by_array`. Its key is the seed as a big-endian number, in words from the low end."""
    cdef bytes digits = seed.lstrip(b"\0")[::-1] + b"\0\0\0"
    cdef Py_ssize_t key_words = len(digits) // 4, at = 1, part = 0
    cdef const unsigned char *low_first = digits
    cdef const unsigned char *four
    cdef uint32_t key, last = unseeded[0]
    memcpy(state, unseeded, sizeof(unseeded))
    for _ in range(max(<Py_ssize_t>WORDS, key_words)):
        four = low_first + 4 * part
        key = four[0] | <uint32_t>four[1] << 8 | <uint32_t>four[2] << 16 | <uint32_t>four[3] << 24
        state[at] = last = (state[at] ^ (last ^ last >> 30) * 1664525U) + (key + <uint32_t>part)
        at = at + 1 if at + 1 < WORDS else 1
        part = part + 1 if part + 1 < key_words else 0
    for _ in range(WORDS - 1):
        state[at] = last = (state[at] ^ (last ^ last >> 30) * 1566083941U) - <uint32_t>at
        at = at + 1 if at + 1 < WORDS else 1
    state[0] = 0x80000000U
    return 0


cdef uint32_t output(const uint32_t *state, int place) noexcept:
    """One of the first `WORDS - LAG` words that a freshly seeded generator gives."""
    cdef uint32_t word = state[place] & 0x80000000U | state[place + 1] & 0x7FFFFFFFU
    word = state[place + LAG] ^ word >> 1 ^ (word & 1) * 0x9908B0DFU
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680U
    word ^= word << 15 & 0xEFC60000U
    return word ^ word >> 18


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
