"""Saying what was wild."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from rankhands._base.errors import PokerError
from rankhands._base.ids import RANK_PLURALS, RANKS
from rankhands._cards import wild_mask
from rankhands._cards.wild_names import in_words, pieces_of
from rankhands._cli.common import note

if TYPE_CHECKING:
    from rankhands._rules import Game


def print_wilds(mask: int) -> None:
    """The line of a result that says what was wild, if anything was."""
    if mask:
        print(f"wild: {in_words(mask)}")


def print_game_wilds(game: "Game") -> None:
    """The same for a game, whose wilds may follow from the cards."""
    from rankhands._rules import FixedWilds, rules_of

    rules = [rule for rule in rules_of(game).wilds if rule.cards or not isinstance(rule, FixedWilds)]
    if words := [in_words(rule.cards) if isinstance(rule, FixedWilds) else rule.label for rule in rules]:
        print(f"wild: {'; '.join(words)}")


def is_wild_word(word: str) -> bool:
    """Whether the word can go on a list of wild cards, as the last two do in `--wild deuces and threes`."""
    try:
        return word.lower() in ("and", "&") or wild_mask(word) != 0
    except PokerError:
        return False


def note_spades(args: Sequence[str]) -> None:
    """`3s,9s` is two spades, but it is also how people write threes and nines. Beside `Jh`, `Js` is plainly a card."""
    specs = [value for flag, value in pairwise(args) if flag == "--wild"]
    specs += [found for arg in args for found in re.findall(r"(?i)(?:^|\+)\s*wild\s*=([^+]*)", arg)]
    specs += [arg for arg in args if re.search(r"(?i)\swild$", arg) and arg not in specs]  # `stud 3s and 9s wild`
    for spec in specs:
        pieces = [word.upper().replace("10", "T") for piece in pieces_of(spec) for word in piece.split()]
        cards = [piece for piece in pieces if re.fullmatch(f"[{RANKS}][CDHS]", piece)]
        if cards and all(card.endswith("S") for card in cards):
            ranks = list(dict.fromkeys(card[0] for card in cards))
            spades = in_words(wild_mask([f"{rank}s" for rank in ranks]))
            plurals = " and ".join(RANK_PLURALS[RANKS.index(rank)] for rank in ranks)
            typed = ",".join(f"{rank}s" for rank in ranks)
            note(f"{typed} is read as {spades}; for all the {plurals}, write {','.join(ranks)}")
