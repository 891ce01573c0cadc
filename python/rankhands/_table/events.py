"""The record of a deal: what happened, and who saw it."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Final, NamedTuple

from rankhands._base.ids import card_text
from rankhands._base.money import to_money
from rankhands._rules import Game, rules_of
from rankhands._showdown import Showdown, announce
from rankhands._table.entries import Entry
from rankhands._table.verbs import VERBS

SENTENCES: Final = {
    **{word: verb.sentence for word, verb in VERBS.items()},
    "carry": "{amount} is carried into the pot",
    "donate": "{player} pays the ante of {amount} for {other}",
    "ante": "{player} antes {amount}",
    "blind": "{player} posts a blind of {amount}",
    "missed-blind": "{player} posts {amount} for the big blind that they skipped",
    "down": "{player} is dealt {cards} down",
    "up": "{player} is dealt {cards} up",
    "forehead": "{player} is dealt {cards} on the forehead",
    "board": "{cards} turned up for everyone",
    "run": "run {number} of the last cards",
    "middle": "{cards} turned up in the middle",
    "shuffle": "the cards are reshuffled",
    "return": "{amount} was not called, and goes back to {player}",
    "hand": "a new hand is dealt, for a pot of {amount}",
    "auction": "the {cards} is for sale",
    "buy": "{player} buys the {cards} for {amount}",
    "unsold": "nobody wants the {cards}",
    "receive": "{player} picks up {cards}",
    "pass-cards": "{player} passes {cards} to {other}",
    "extra": "{player}'s {cards} brings an extra card",
    "turn": "{player} turns up {cards}",
    "beaten": "{player} has no card left to turn, and is out",
    "showdown": "the hands of those who are in are compared",
    "win": "{player} takes {amount}",
    "stays": "the pot of {amount} stays",
    "match": "{player} matches the pot with {amount}",
    "forfeit": "{player} pays {amount} for losing the all-in",
    "share": "{player} gets {amount} as the pot is shared out",
    "pizza": "{player} has {amount}, and might buy a pizza",
}
"""Every kind of event."""
_ON_A_BOARD: Final = "{cards} turned up on board {number}"
_ON_A_NAMED_BOARD: Final = "{cards} turned up on the {board} board"


class Event(NamedTuple):
    """One thing that happened in a deal. It prints as a sentence."""

    kind: str
    player: str | None = None
    amount: Decimal | None = None
    cards: tuple[str, ...] = ()
    other: str | None = None
    """Who is slammed, passed cards, or given an ante."""
    showdown: Showdown | None = None
    seen_by: tuple[str, ...] | None = None
    """Who sees the cards or the showdown; None for everybody. The rest of an event is always public."""
    number: int | None = None
    """Which run this is or, in a game with several, which board. The first is 1."""
    board: str | None = None
    """The name of that board, if the game names them."""

    def as_seen_by(self, player: str | None) -> "Event":
        """The event with `??` for the cards that this player does not see. `None` sees what everybody does."""
        if self.seen_by is None or player in self.seen_by:
            return self
        return self._replace(cards=("??",) * len(self.cards), showdown=None)

    def __str__(self) -> str:
        if self.showdown:
            return str(self.showdown)
        amount = "" if self.amount is None else f"{self.amount:f}"
        cards = " ".join(self.cards)
        sentence = SENTENCES[self.kind]
        if self.kind == "board" and self.number:
            sentence = _ON_A_NAMED_BOARD if self.board else _ON_A_BOARD
        return sentence.format_map(self._asdict() | {"amount": amount, "cards": cards})

    def as_dict(self) -> dict[str, object]:
        """Ready for JSON, with only the fields that this event has."""
        fields = self._asdict() | {
            "amount": None if self.amount is None else f"{self.amount:f}",
            "cards": list(self.cards) or None,
            "showdown": self.showdown and self.showdown.as_dict(),
            "seen_by": None if self.seen_by is None else list(self.seen_by),
        }
        return {key: value for key, value in fields.items() if value is not None}


def event_of(entry: Entry, names: Sequence[str], game: Game) -> Event:
    """An entry in names, money and text."""
    boards = rules_of(game).sizes.board_names if entry.kind == "board" else ()
    return Event(
        entry.kind,
        None if entry.seat is None else names[entry.seat],
        None if entry.chips is None else to_money(entry.chips, game.chip),
        tuple(map(card_text, entry.cards)),
        None if entry.other is None else names[entry.other],
        None if entry.judged is None else announce(*entry.judged),
        None if entry.audience is None else tuple(names[viewer] for viewer in entry.audience),
        entry.number,
        boards[entry.number - 1] if boards and entry.number else None,
    )
