"""A view as masks and counts: the cards that a player knows, and how many are hidden or still to come."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Final, NamedTuple

from rankhands._base.ids import BITS, JOKERS, RANKS, TEXTS, rank_mask
from rankhands._rules import FixedWilds, FollowedWilds, Game, Rules, at_cards, rules_of
from rankhands._rules.steps import BuyCard, DiscardCards, DrawCards, PassCards
from rankhands._table.events import Event
from rankhands._table.view import View

_UNSEEN: Final = "??"
_BIT_OF: Final = dict(zip(TEXTS, BITS, strict=False))
_USUAL_GROWTH: Final = 6
"""About how many cards a hand that grows has when somebody stops it."""
_CHANGING_STEPS: Final = (DrawCards, DiscardCards, BuyCard, PassCards)
_CHANGES: Final = ("stand", "discard", "replace", "pass-cards")
"""A player's history has one of these for each of those steps."""


class FinalPile(NamedTuple):
    """Some cards as they will be at the showdown."""

    known: int
    to_come: int
    """How many more there will be that their owner has not seen."""


class LiveSeat(NamedTuple):
    """One live player's cards."""

    down: FinalPile
    up: FinalPile
    secret: int
    """How many more down cards there are that only their owner has seen."""


class Outlook:
    """The cards of one view. The player's own seat comes first, and then the rivals'.

    Nobody's later choices are played out. Instead a draw or a pass is worth one more card, of which the best hand is
    made: five cards and a draw end up much as the best five of six do. A card that is yet to be discarded still plays.
    """

    def __init__(self, view: View, history: Sequence[Event]) -> None:
        live, down, up, me = view.live, view.down, view.up, view.player or ""
        game = _at_the_end(view, history)
        self.rules = rules = _with_wilds_as_they_stand(game, view.follows)
        self.rivals = [name for name in live if name != me]
        self.unseen = rules.deck
        self._shape = rules.sizes.shape_at(len(view.players))
        self._changes = [step for step in rules.steps if isinstance(step, _CHANGING_STEPS)]
        self._done = Counter((event.player, event.kind) for event in history)
        self._shares_last = bool(view.board) and not self._shape.board

        self.down, self.up, self.middle = self._see(down[me]), self._see(up[me]), self._see(view.middle)
        """A bit for each of the player's own cards and each in the middle, as the view lists them; 0 if unseen."""
        self.seats = [self._seat(me, self.down, self.up, is_rival=False)]
        for name in self.rivals:
            self.seats.append(self._seat(name, self._see(down[name]), self._see(up[name]), is_rival=True))
        self.boards = self._boards(view)
        """In the order of `Rules.piles`."""
        if rules.shares_up_cards:  # Those of a player who has folded play for everybody, as shared cards do.
            left = self._see(card for name in view.players if name not in live for card in up[name])
            self.boards[0] = self.boards[0]._replace(known=self.boards[0].known | sum(left))
        self._see(view.dead)

    def _see(self, cards: Iterable[str]) -> list[int]:
        """Takes some cards out of the unseen ones, and returns their bits. Either joker stands for the other."""
        bits = []
        for card in cards:
            bit = 0 if card == _UNSEEN else _BIT_OF[card]
            if bit & JOKERS:
                jokers = self.unseen & JOKERS
                bit = jokers & -jokers
            self.unseen &= ~bit
            bits.append(bit)
        return bits

    def _seat(self, name: str, down: list[int], up: list[int], *, is_rival: bool) -> LiveSeat:
        made = sum(self._done[name, kind] for kind in _CHANGES)
        past, later = self._changes[:made], self._changes[made:]
        at_end = self._shape.own - self._shares_last + self._done[name, "extra"] + _discards(later)
        to_come = max(0, at_end - len(down) - len(up))
        up_to_come = min(to_come, max(0, self._shape.up - len(up)))
        down_to_come = to_come - up_to_come + _improvements(later)
        secret = down.count(0)
        if self.rules.down.seen_by == "nobody":
            down_to_come, secret = down_to_come + secret, 0
        elif is_rival:
            # Where shared cards come, what was thrown away was thrown blind, and adds little.
            secret += min(secret, _improvements(past) + (0 if self._shape.board else _discards(past)))
        return LiveSeat(FinalPile(sum(down), down_to_come), FinalPile(sum(up), up_to_come + up.count(0)), secret)

    def _boards(self, view: View) -> list[FinalPile]:
        dealt = {name: self._see(cards) for name, cards in zip(self.rules.boards, view.boards, strict=False)}
        piles = []
        for source in self.rules.piles:
            cards = dealt[source.pile]
            places = source.places or range(max(self._shape.board, len(cards)))
            known = [cards[place] for place in places if place < len(cards)]
            piles.append(FinalPile(sum(known), len(places) - len(known)))
        return piles


def _improvements(steps: Sequence[object]) -> int:
    return sum(isinstance(step, DrawCards | PassCards) for step in steps)


def _discards(steps: Sequence[object]) -> int:
    return sum(step.count for step in steps if isinstance(step, DiscardCards))


def _at_the_end(view: View, history: Sequence[Event]) -> Game:
    """Hands that grow are judged at their usual size, unless they are past it, cannot reach it, or stop here."""
    game, sizes = view.game, rules_of(view.game).sizes
    if not sizes.growth:
        return game
    cards, extra = view.cards, Counter(event.player for event in history if event.kind == "extra")
    held = max(len(cards[name]) - extra[name] for name in view.live)
    stops = any(each.kind == "cheese" for each in history) or any(each.kind == "cheese" for each in view.legal)
    usual = 0 if stops else min(_USUAL_GROWTH, game.deck.bit_count() // len(view.live))
    return at_cards(game, min(sizes.growth.most, max(held, usual)))


@lru_cache(maxsize=256)
def _with_wilds_as_they_stand(game: Game, follows: str | None) -> Rules:
    """A rank that follows the queen is taken to stay wild."""
    rules = rules_of(game)
    if not rules.has(FollowedWilds):
        return rules
    rank = 0 if follows is None else rank_mask(RANKS.index(follows))
    wilds = [
        FixedWilds(rule.cards | rank, rule.label) if isinstance(rule, FollowedWilds) else rule for rule in rules.wilds
    ]
    return replace(rules, wilds=tuple(wilds))
