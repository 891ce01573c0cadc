"""What `help`, `rules` and `games` print during a night."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import Final

from rich.text import Text

from rankhands._base.errors import printable
from rankhands._rules import Game, games
from rankhands._rules.modifiers import MODIFIERS
from rankhands._rules.sentences import rules

IN_A_DEAL: Final = {
    "look": "show the table and your cards again",
    "rules": "the rules of this game; rules NAME for another",
    "stacks": "what everyone has",
    "misdeal NAME": "their last down card was seen: muck it, and deal another",
    "call-off": "give up this deal; every chip goes back",
    "quit": "stop here; the deal can be resumed",
}
BETWEEN_DEALS: Final = {
    "NAME": "deal that game or TOML file, as in chicago+deuces-wild+ante=0.25",
    "games": "the games that fit this table",
    "rules NAME": "a game's rules",
    "sit-out NAME": "that player skips the next deal; say it again to take it back",
    "stacks": "what everyone has",
    "quit": "end the night, and settle up",
}
_HEADING: Final = 8
_WIDEST: Final = 110


def commands(known: Mapping[str, str]) -> Iterator[Text]:
    """What may be typed."""
    width = max(map(len, known))
    yield from (Text.assemble("  ", (word.ljust(width), "cyan"), f"  {what}") for word, what in known.items())


def rules_of(game: Game, columns: int) -> Iterator[Text]:
    """A game's rules."""
    yield Text(printable(f"{game.name}: {game.about}" if game.about else game.name), "bold")
    for heading, words in rules(game).items():
        lines = textwrap.wrap(printable(words), max(40, min(_WIDEST, columns)) - _HEADING, break_on_hyphens=False)
        yield Text.assemble((heading.ljust(_HEADING), "dim"), f"\n{' ' * _HEADING}".join(lines))


def fitting(players: int) -> dict[str, Game]:
    """The built-in games that seat this many."""
    return {name: game for name, game in games().items() if game.min_seats <= players <= game.max_seats}


def games_for(players: int) -> Iterator[Text]:
    """The games to choose from."""
    yield from commands({name: game.about for name, game in fitting(players).items()} or {"none": "so many players"})
    yield Text(f"  Modifiers: {' '.join(f'+{name}' for name in MODIFIERS)}")
