"""Which game comes next."""

from collections.abc import Iterable
from contextlib import suppress
from random import Random

from rankhands._base.errors import PokerError
from rankhands._night.plan import Plan
from rankhands._rules import Game, games
from rankhands._table.table import Table


def seats(game: Game, players: int) -> bool:
    """Whether a game is for this many."""
    return game.min_seats <= players <= game.max_seats


def fitting(players: int) -> dict[str, Game]:
    """The built-in games that seat this many."""
    return {name: game for name, game in games().items() if seats(game, players)}


def first_playable(plan: Plan, names: Iterable[str], chip: str) -> Game | None:
    """The first of these games that has a meaning under the house's rules, and stakes that its chips can make."""
    for name in names:
        with suppress(PokerError):
            game = plan.by_house_rules(name)
            Table([str(seat) for seat in range(game.min_seats)], 0, chip=chip).deal(game)
            return game
    return None


class Agenda:
    """The game that was called, how far the rotation has got, and what is offered when nothing else is settled."""

    def __init__(self, chip: str) -> None:
        self.called: Game | None = None
        self.last_game: Game | None = None
        self._chip = chip
        self._place = self._dealt = 0
        """The place in the rotation, and how many deals of that game are finished."""
        self._is_in_rotation = False
        self._picked: tuple[tuple[Plan, int, str | None], Game] | None = None

    def next_game(self, plan: Plan, players: int, bots_luck: str | None) -> Game:
        """`bots_luck` seeds the pick of a dealer who is a bot, and is None for a person."""
        if self.called:
            return self.called
        if plan.rotation:
            return plan.rotation[self._place_for(plan, players)]
        if plan.game:
            return plan.game
        if bots_luck is None and self.last_game and seats(self.last_game, max(2, players)):
            return self.last_game
        if self._picked is None or self._picked[0] != (plan, players, bots_luck):
            self._picked = (plan, players, bots_luck), self._pick(plan, players, bots_luck)
        return self._picked[1]

    def restart(self) -> None:
        """Go to the start of a new rotation."""
        self._place, self._dealt, self._is_in_rotation = 0, 0, False

    def begun(self, plan: Plan, game: Game, players: int) -> None:
        """A deal has begun. One of another game is no part of the rotation."""
        place = self._place_for(plan, players)
        self._is_in_rotation = bool(plan.rotation) and game.name == plan.rotation[place].name
        if self._is_in_rotation and place != self._place:
            self._place, self._dealt = place, 0
        self.called, self.last_game = None, game

    def finished(self, plan: Plan, players: int) -> None:
        """A deal is paid. The rotation moves on when its game has been dealt once for each player."""
        self._dealt += self._is_in_rotation
        if self._is_in_rotation and self._dealt >= players:
            self._place, self._dealt = (self._place + 1) % len(plan.rotation), 0

    def _place_for(self, plan: Plan, players: int) -> int:
        """The rotation passes over a game that does not seat this many."""
        places = [(self._place + step) % len(plan.rotation) for step in range(len(plan.rotation))]
        return next((place for place in places if seats(plan.rotation[place], players)), self._place)

    def _pick(self, plan: Plan, players: int, bots_luck: str | None) -> Game:
        every_game = games()
        names = list(every_game)
        if bots_luck is not None:  # All are shuffled, so that a player who joins changes a pick only if it must.
            chance = Random(bots_luck).random
            names.sort(key=lambda _: chance())
        for_this_many = [name for name in names if seats(every_game[name], max(2, players))]
        return first_playable(plan, for_this_many, self._chip) or self.last_game or every_game[names[0]]
