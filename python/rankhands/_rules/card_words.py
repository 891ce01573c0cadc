"""A set of cards, as a sentence names one of them or all."""

from rankhands._base.ids import RANK_NAMES, SUIT_NAMES, ids_of, rank_mask, suit_mask
from rankhands._cards import wild_mask
from rankhands._cards.wild_names import in_words


def one_of_these(cards: str) -> str:
    """`3,9` as `three or nine`, `Qs` as `queen of spades`, and `red` as `diamond or heart`. It needs an article."""
    mask = wild_mask(cards)
    ranks = {name: rank_mask(rank) for rank, name in enumerate(RANK_NAMES)}
    suits = {name.removesuffix("s"): suit_mask(suit) for suit, name in enumerate(SUIT_NAMES)}
    names, named = [], 0
    for name, each in (ranks | suits).items():
        if each & mask == each and each & ~named:
            names.append(name)
            named |= each
    if len(names) == len(ranks):
        return "card"
    names += [f"{RANK_NAMES[card >> 2]} of {SUIT_NAMES[card & 3]}" for card in ids_of(mask & ~named)]
    return " or ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def all_of_these(cards: str) -> str:
    """`3,9` as `threes and nines`, and `Kh` as `the king of hearts`. Words such as `red` stay as they were written."""
    mask = wild_mask(cards)
    is_one_word = cards.replace("-", "").isalpha() and len(cards) > 2
    return cards if is_one_word or not mask else in_words(mask)


def with_article(words: str) -> str:
    """`an ace`, `a pair of jacks`, or `the queen of spades`."""
    if words.endswith(SUIT_NAMES) and " or " not in words:
        return f"the {words}"
    return f"{'an' if words.startswith(('a', 'e')) else 'a'} {words}"
