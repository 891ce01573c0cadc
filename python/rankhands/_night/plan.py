"""What the host asked for, and the games that players name under it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Final, NamedTuple

from rankhands._base.errors import PokerError, UnknownNameError, shown
from rankhands._rules import Game, game_to_data, load_game
from rankhands._rules.loader import file_in
from rankhands._rules.names import spec_of
from rankhands._rules.options import OPTIONS, key_of

_LETTERS: Final = {"h": "holdem", "o": "omaha-hi-lo", "r": "razz", "s": "seven-card-stud", "e": "stud-hi-lo"}
_MIXES: Final = ("horse", "hose", "shoe", "hoe")
"""Each letter is a game. They are limit games, unless the house has its own betting."""
_LONGEST_ROTATION: Final = 64
LONGEST_CLOCK: Final = 3600


class Plan(NamedTuple):
    """What the host asked for."""

    game: Game | None = None
    """None for dealer's choice."""
    options: Mapping[str, str] = {}
    """House rules, for every game in which they mean something."""
    deals: int | None = None
    """The night ends when this many are finished."""
    rotation: tuple[Game, ...] = ()
    """Games that are each dealt once round the table. They come before `game`."""
    clock: int | None = None
    """The seconds that a player has for a move. Clients do the timing."""
    free_rebuys: bool = False
    """Whether a player may buy any amount between deals, even with chips left."""

    def check(self) -> None:
        """Refuse a clock or a rotation that is out of bounds."""
        if self.clock is not None and (type(self.clock) is not int or not 1 <= self.clock <= LONGEST_CLOCK):
            raise PokerError(f"the clock is {shown(self.clock)}, but must be 1 to {LONGEST_CLOCK} seconds")
        if type(self.free_rebuys) is not bool:
            raise PokerError(f"free re-buys are {shown(self.free_rebuys)}, but must be true or false")
        if len(self.rotation) > _LONGEST_ROTATION:
            raise PokerError(f"a rotation has at most {_LONGEST_ROTATION} games")

    def as_dict(self) -> dict[str, object]:
        """As the log has it."""
        return {
            "game": self.game and game_to_data(self.game),
            "options": dict(self.options),
            "deals": self.deals,
            "rotation": list(map(game_to_data, self.rotation)),
            "clock": self.clock,
            "free_rebuys": self.free_rebuys,
        }

    def by_house_rules(self, spec: str | Game) -> Game:
        """A game, or its exact name, under the house's rules. An option in the name overrules the house's."""
        named = load_game(spec)
        own = {key_of(word.partition("=")[0]) for word in str(spec).split("+")[1:]}
        keyed = {key_of(name): value for name, value in self.options.items()}
        fitting = {key: keyed[key] for key in keyed if key not in own and OPTIONS[key].scope.holds(named)}
        return load_game(named, **fitting)

    def game_named(self, typed: str, *, files: bool = False) -> Game:
        """The game that a dealer types, who may leave out the `+` before a modifier.

        It may be a game's file only with `files`, since a guest must not make the host's machine read one.
        """
        name, plus, changes = typed.strip().partition("+")
        # Spelled out, the betting that `PLO` names overrules the house's.
        spec, words = (spec_of(name) or name) + plus + changes, typed.split()
        try:
            return self._loaded(spec, files=files)
        except UnknownNameError:
            for own in (self.game, *self.rotation):
                if own and own.name == typed.strip():
                    return own
            for length in range(1, len(words)):
                with suppress(UnknownNameError):
                    return self._loaded("+".join([" ".join(words[:length]), *words[length:]]), files=files)
            raise

    def with_rotation(self, typed: str, *, files: bool = False) -> "Plan":
        """The plan with a rotation such as `horse` or `holdem, razz`. With nothing, or `none`, it has no rotation."""
        mix = typed.strip().lower().replace(".", "")
        if mix in _MIXES:
            betting = "" if "betting" in self.options else "+betting=limit"
            names = [_LETTERS[letter] + betting for letter in mix]
        else:
            names = [] if mix in ("", "none") else typed.split(",")[: _LONGEST_ROTATION + 1]
        plan = self._replace(rotation=tuple(self.game_named(name, files=files) for name in names))
        plan.check()
        return plan

    def _loaded(self, spec: str, *, files: bool) -> Game:
        if not files and file_in(spec):
            raise UnknownNameError(f"unknown game {shown(spec)}: only the host can bring a game's file")
        return self.by_house_rules(spec)
