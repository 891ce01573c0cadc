"""A player's share of the pot, as far as their own view tells."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rankhands._base.errors import PokerError
from rankhands._equity import equity
from rankhands._rules import Game, at_cards, rules_of
from rankhands._table.view import View


class Chances:
    """One view as `equity` takes it. Every question uses the same seed, so that luck hardly blurs a comparison."""

    def __init__(self, view: View, samples: int, seed: int) -> None:
        game, live, down, up = view.game, view.live, view.down, view.up
        rules = rules_of(game)
        if rules.down.seen_by == "nobody":  # The turned cards are all that is known, but the whole hand may count.
            down, up = view.cards, dict.fromkeys(up, ())
        if rules.sizes.growth:
            game = at_cards(game, max(len(down[name]) + len(up[name]) for name in live))
        me = view.player or ""
        self.down, self.up = down[me], up[me]
        self.rivals = [_written(down[name], up[name]) for name in live if name != me]
        self._game = _for_any_number(game)
        self._board = [*view.board]
        if rules.shares_up_cards:
            self._board += [card for name in view.players if name not in live for card in up[name]]
        self._seen = [*view.dead, *view.middle]
        self._samples, self._seed = samples, seed

    @property
    def fair(self) -> float:
        """The share of an average hand."""
        return 1 / (len(self.rivals) + 1)

    def imagine_rivals(self, players: int) -> None:
        """Fill the table up to this size with random hands: the best of them stands for a hand that has improved."""
        self.rivals += [""] * (min(players, self._game.max_seats - 1) - len(self.rivals) - 1)

    def imagine_cards(self, cards: int) -> None:
        """Judge hands that are still growing at this size, if the deck can take them so far."""
        larger = at_cards(self._game, cards)
        if cards > (self._game.cards or 0) and larger.max_seats > len(self.rivals) + 1:
            self._game = larger

    def share(self, down: Sequence[str] | None = None, up: Sequence[str] | None = None) -> float:
        """With these cards in place of the player's own. Missing cards come at random."""
        down, up = self.down if down is None else down, self.up if up is None else up
        dead = [*self._seen, *(card for card in (*self.down, *self.up) if card != "??")]
        for card in (*down, *up):
            if card in dead:
                dead.remove(card)
        # Late in a draw game, the cards to come may have to be ones that were seen before.
        for gone in (dead, ()):
            try:
                return self._equity(_written(down, up), gone)
            except PokerError:
                continue
        return self._unknowable()

    def _equity(self, hand: str, dead: Sequence[str]) -> float:
        board, gone = " ".join(self._board), " ".join(dead)
        odds = equity([hand, *self.rivals], self._game, board, gone, False, self._samples, self._seed, threads=1)
        return odds.equity[0]

    def _unknowable(self) -> float:
        """An invented game may reach a spot that `equity` cannot deal out. The bot plays on, as if it were average."""
        return self.fair


def without(cards: Sequence[str], card: str) -> tuple[str, ...]:
    """The other cards. Of two jokers, one stays."""
    place = cards.index(card)
    return (*cards[:place], *cards[place + 1 :])


def _written(down: Sequence[str], up: Sequence[str]) -> str:
    return f"({' '.join(down)}) {' '.join(up)}" if down else " ".join(up)


@lru_cache(maxsize=256)
def _for_any_number(game: Game) -> Game:
    """Folds may leave fewer players than the game can be dealt to."""
    return game if game.min_seats == 2 else replace(game, seats=(2, game.seats[1]))
