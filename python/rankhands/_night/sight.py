"""The cards as one viewer knows them, put to the judge: what is wild for a player, and what they have."""

from collections.abc import Iterator, Sequence
from typing import Final, Self

from rankhands._base.ids import JOKERS, TEXTS, ids_of
from rankhands._rules import BOARD, CardRanking, Game, Holding, Tableau, rules_of
from rankhands._showdown import Judge
from rankhands._table import Event, View

_HIDDEN: Final = "??"


class Sight:
    """It is told only what the viewer sees, so it gives nothing away: a rival's hidden queen spoils no wild card.

    Make one from a view, or start with no cards and `follow` the events.
    """

    def __init__(self, game: Game, players: Sequence[str]) -> None:
        self._rules, self._players = rules_of(game), tuple(players)
        self._down: dict[str, list[str]] = {name: [] for name in players}
        self._up: dict[str, list[str]] = {name: [] for name in players}
        self._board: list[str] = []

    @classmethod
    def of(cls, view: View) -> Self:
        """The cards of a view."""
        sight = cls(view.game, view.players)
        sight._down = {name: list(cards) for name, cards in view.down.items()}
        sight._up = {name: list(cards) for name, cards in view.up.items()}
        sight._board = list(view.board)
        return sight

    def follow(self, event: Event) -> None:
        """Move the cards of an event, as the viewer saw it."""
        if event.kind == "board":
            self._board += event.cards
        elif event.kind == "hand":
            for pile in (*self._down.values(), *self._up.values()):
                pile.clear()
        elif event.player and event.cards:
            _move(event.kind, event.cards, self._down[event.player], self._up[event.player])

    def wild_cards(self, player: str | None, *, turned_only: bool = False) -> frozenset[str]:
        """The cards that are wild for this player. For None, or an onlooker, those of a player with no cards."""
        seat = self._players.index(player) if player in self._players else len(self._players)
        wilds = self._rules.wilds_for(self._tableau(turned_only=turned_only), seat)
        return frozenset(TEXTS[card] for card in ids_of((wilds.cards | JOKERS) & ~wilds.blanks))

    def best_hands(self, player: str) -> Iterator[str]:
        """In words, the best that a player makes of the known cards, for each contest that is won by a hand."""
        seat = self._players.index(player)
        judge = Judge(self._rules, self._tableau(), [seat])
        contests = [contest for contest in self._rules.contests if not isinstance(contest.ranking, CardRanking)]
        for contest in contests:
            if hand := judge.best_hand(seat, contest):
                yield f"{contest.name}: {hand}" if len(contests) > 1 else str(hand)

    def _tableau(self, *, turned_only: bool = False) -> Tableau:
        """It has one more seat than there are players, with no cards."""
        jokers = iter(ids_of(JOKERS) * 2)  # Text does not tell the two apart.

        def known(cards: Sequence[str]) -> list[int]:
            return [next(jokers) if card == "Jk" else TEXTS.index(card) for card in cards if card != _HIDDEN]

        hands = [
            Holding(() if turned_only else known(self._down[name]), known(self._up[name])) for name in self._players
        ]
        return Tableau([*hands, Holding(())], {BOARD.name: known(self._board)})


def _move(kind: str, cards: Sequence[str], down: list[str], up: list[str]) -> None:
    if kind in ("down", "receive", "buy"):
        down += cards
    elif kind in ("up", "forehead", "take"):
        up += cards
    elif kind == "turn":
        _take_out(cards, down)
        up += cards
    elif kind in ("discard", "slam", "misdeal"):
        _take_out(cards, down)
    elif kind == "show" and _HIDDEN not in cards:
        # The up cards come last. A player who folds shows only those.
        downs = len(cards) - len(up)
        down[:downs], up[:] = cards[:downs], cards[downs:]


def _take_out(cards: Sequence[str], down: list[str]) -> None:
    """If cards go unseen, the viewer cannot be sure of any that stay."""
    if _HIDDEN in cards:
        down[:] = [_HIDDEN] * len(down)
    for card in cards:
        down.remove(card if card in down else _HIDDEN)
