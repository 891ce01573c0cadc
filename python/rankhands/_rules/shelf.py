"""Games to choose from: the family of each, and the user's own game files."""

from pathlib import Path
from typing import Final

from rankhands._base.errors import PokerError
from rankhands._rules.game import Game, rules_of
from rankhands._rules.game_file import looks_like_a_game
from rankhands._rules.loader import game as load_game
from rankhands._rules.steps import DrawCards, InOrOut, UntilAllIn
from rankhands._rules.zones import FOREHEAD, UNSEEN, UP

FAMILIES: Final = ("shared cards", "stud", "draw", "in or out", "other games")


def family_of(game: Game) -> str:
    """One of `FAMILIES`, by how the game is dealt."""
    rules = rules_of(game)
    if rules.has(InOrOut) or rules.has(UntilAllIn):
        return "in or out"
    if rules.has(DrawCards):
        return "draw"
    if UP in rules.zones or UNSEEN in rules.zones:
        return "stud"
    return "shared cards" if rules.sizes.boards[-1] and FOREHEAD not in rules.zones else "other games"


def game_files(folder: Path) -> dict[str, Game | PokerError]:
    """The game files in a folder, by name, each with its game or with why it is refused. Other TOML is left out."""
    found: dict[str, Game | PokerError] = {}
    for path in sorted(folder.glob("*.[tT][oO][mM][lL]")):
        if looks_like_a_game(path):
            try:
                found[path.name] = load_game(path)
            except PokerError as error:
                found[path.name] = error
    return found
