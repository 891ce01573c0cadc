"""The games that a browser may name: the built-in ones, and the game files in the host's folder."""

from pathlib import Path

from rankhands._night.plan import Plan
from rankhands._rules import Game, games
from rankhands._rules.loader import file_in
from rankhands._rules.modifiers import MODIFIERS
from rankhands._rules.sentences import rules
from rankhands._rules.shelf import family_of, game_files


class Menu:
    """The folder is read once, so nothing that a guest types can open any other file on the host's machine."""

    def __init__(self, folder: Path) -> None:
        self._files = {name: game for name, game in game_files(folder).items() if isinstance(game, Game)}
        self._folder = folder

    def game(self, typed: str, plan: Plan) -> Game:
        """A game with any modifiers and options, under the house's rules."""
        name = file_in(typed) or ""
        if name in self._files:
            return plan.by_house_rules(f"{self._folder / name}{typed.strip().removeprefix(name)}")
        return plan.game_named(typed)

    def listing(self, players: int) -> dict[str, object]:
        """Every game and modifier, for the dealer to choose from."""
        families = {name: family_of(game) for name, game in games().items()} | dict.fromkeys(self._files, "your own")
        listed = [
            {
                "name": name,
                "about": game.about,
                "family": families[name],
                "seats": [game.min_seats, game.max_seats],
                "fits": players <= game.max_seats and game.min_seats <= max(2, players),
            }
            for name, game in (games() | self._files).items()
        ]
        modifiers = [{"name": name, "about": modifier.about} for name, modifier in MODIFIERS.items()]
        return {"type": "games", "games": listed, "modifiers": modifiers}


def rules_page(game: Game) -> dict[str, object]:
    """A game's rules, under their headings."""
    return {"type": "rules", "game": game.name, "about": game.about, "rules": list(rules(game).items())}
