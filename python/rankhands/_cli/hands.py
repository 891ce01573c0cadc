"""From the words of a command line to hands: `Ah Kh vs Qs Qd`, and `ann=Ah Kh bob=Qs Qd` without quotes."""

import re
from collections.abc import Iterable, Sequence
from typing import Final

from rankhands._base.errors import PokerError, shown
from rankhands._base.ids import cards_text
from rankhands._cards import read_cards

_VERSUS: Final = re.compile(r"(?<!\S)(?:vs?\.?|versus)(?!\S)", re.IGNORECASE)


def count_cards(text: str) -> int | None:
    """None if the text is not cards."""
    try:
        return len(read_cards(text, unknown=True).ids)
    except PokerError:
        return None


def spot_in_words(game: str, board: str, dead: str) -> str:
    """The start of a result's heading, such as `holdem, board Ks 9h 4h, dead 2c`."""
    known = [
        f"{name} " + " / ".join(cards_text(read_cards(part, unknown=True).ids) for part in cards.split("/"))
        for name, cards in (("board", board), ("dead", dead))
        if cards.strip()
    ]
    return ", ".join([game, *known])


def has_versus(words: Iterable[str]) -> bool:
    """Whether the words say where one hand ends and the next begins."""
    return any(_VERSUS.search(word.rpartition("=")[2]) for word in words)


def one_word_a_hand(words: Sequence[str]) -> list[str]:
    """Joins the words of each hand, where a `vs` or a name shows which they are."""
    if not has_versus(words):
        return _with_names_filled(words)
    sides: list[list[str]] = [[]]
    for word in words:
        name, equals, cards = word.rpartition("=")
        first, *others = _VERSUS.split(cards)
        sides[-1].append(name + equals + first)
        sides += [[other] for other in others]
    hands = []
    for side in sides:
        filled = [word.strip() for word in side if word.strip()]
        if not filled:
            raise PokerError("vs needs a hand on each side")
        hands += _with_names_filled(filled) if any("=" in word for word in filled[1:]) else [" ".join(filled)]
    return hands


def _with_names_filled(words: Sequence[str]) -> list[str]:
    """A name with one card or none takes the single cards that follow it."""
    hands: list[str] = []
    taking = False
    for place, word in enumerate(words):
        if "=" in word:
            taking = count_cards(word.rpartition("=")[2]) in (0, 1)
            if not taking and [count_cards(after) for after in words[place + 1 : place + 3]] == [1, 1]:
                raise PokerError(f"single cards follow {shown(word)}: put quotes round each hand")
        elif taking and count_cards(word) == 1:
            hands[-1] += f" {word}"
            continue
        else:
            taking = False
        hands.append(word)
    return hands
