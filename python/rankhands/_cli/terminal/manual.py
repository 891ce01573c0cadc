"""What `help`, `rules` and `games` print during a night."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from typing import Final

from rich.text import Text

from rankhands._base.errors import printable
from rankhands._rules import Game, games
from rankhands._rules.modifiers import MODIFIERS
from rankhands._rules.sentences import rules

_PEOPLE: Final = {
    "join NAME": "seat one more player, who buys in; NAME=AMOUNT for another stack",
    "add-bot": "seat one more bot",
    "leave NAME": "that player cashes out, and the others play on",
    "away NAME": "that player sits out until: back NAME",
    "skip NAME": "that player skips the next deal; say it again to take it back",
}
IN_A_DEAL: Final = {
    "look": "show the table and your cards again",
    "rules": "the rules of this game; rules NAME for another",
    "stacks": "what everyone has",
    "misdeal NAME": "their last down card was seen: muck it, and deal another",
    **_PEOPLE,
    "call-off": "give up this deal; every chip goes back",
    "quit": "stop here; the deal can be resumed",
}
BETWEEN_DEALS: Final = {
    "NAME": "deal that game or TOML file, as in chicago+deuces-wild+ante=0.25",
    "games": "the games that fit this table",
    "rules NAME": "a game's rules",
    "call NAME": "say what the game will be, so that players may skip it",
    "rotation GAMES": "deal each once round the table: horse, or holdem, razz; or none",
    **_PEOPLE,
    "buy-in NAME": "sell that player chips; NAME=AMOUNT for another amount",
    "free-rebuys on": "let players buy chips while they still have some; or off",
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


def games_for(names: Iterable[str]) -> Iterator[Text]:
    """The games to choose from."""
    built_in = games()
    yield from commands({name: built_in[name].about for name in names} or {"none": "for this many players"})
    yield Text(f"  Modifiers: {' '.join(f'+{name}' for name in MODIFIERS)}")
