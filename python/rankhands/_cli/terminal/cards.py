"""Cards as the terminal draws them."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Final

from rich.text import Text

WILD_MARK: Final = "*"
_SYMBOLS: Final = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
_CARD: Final = r"(?<!\w)(?P<card>[2-9TJQKA][cdhs]|Jk|\?\?)(?!\w)"


class Painter:
    """Draws cards: with suit symbols where the terminal has them, in colour, and with a mark on any of `wilds`."""

    def __init__(self, names: Collection[str], *, symbols: bool) -> None:
        self._symbols = symbols
        # A player may be called As, so names are matched first, and left alone.
        carded = sorted((name for name in names if re.search(_CARD, name)), key=len, reverse=True)
        self._words = re.compile("|".join([*map(re.escape, carded), _CARD]))

    def card(self, card: str, wilds: Collection[str] = ()) -> Text:
        """`A♠`, `2♥*`, or the back of a card."""
        if card == "??":
            return Text("░░" if self._symbols else card, "blue")
        face = card[0] + _SYMBOLS[card[1]] if self._symbols and card != "Jk" else card
        drawn = Text()
        drawn.append(face, "bold red" if card[1] in "dh" else "bold")
        if card in wilds:
            drawn.append(WILD_MARK, "bold yellow")
        return drawn

    def cards(self, cards: Iterable[str], wilds: Collection[str] = ()) -> Text:
        """Side by side."""
        return Text(" ").join(self.card(card, wilds) for card in cards)

    def hand(self, down: Sequence[str], up: Sequence[str], wilds: Collection[str]) -> Text:
        """Down cards in parentheses, as stud players write them."""
        parts = [Text.assemble("(", self.cards(down, wilds), ")")] if down else []
        return Text(" ").join([*parts, *([self.cards(up, wilds)] if up else [])])

    def sentence(self, sentence: str, style: str = "", wilds: Collection[str] = ()) -> Text:
        """Words, with every card among them drawn."""
        drawn, done = Text(style=style), 0
        for word in self._words.finditer(sentence):
            if word["card"]:
                drawn.append(sentence[done : word.start()])
                drawn.append(self.card(word["card"], wilds))
                done = word.end()
        drawn.append(sentence[done:])
        return drawn
