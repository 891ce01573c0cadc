"""`rank-hands hits`: what a range has made and draws to."""

from typing import Annotated

from rankhands._base.errors import printable
from rankhands._cli.common import (
    BoardOption,
    DeadOption,
    JsonFlag,
    SetOption,
    bar,
    print_columns,
    print_json,
    read_settings,
)
from rankhands._cli.completion import game_names
from rankhands._cli.hands import spot_in_words
from rankhands._cli.parameters import Argument, Flag


def command(
    hands: Annotated[list[str], Argument(help="A range, or one hand.", metavar="RANGE", show_default=False)],
    board: BoardOption = "",
    game_name: Annotated[
        str, Flag("--game", help="Hold'em or Omaha, of any kind.", metavar="GAME", autocompletion=game_names)
    ] = "holdem",
    dead: DeadOption = "",
    settings: SetOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Show what a range has made on a board, and what it draws to."""
    from rankhands._hits.shares import count_hits
    from rankhands._hits.terms import MADE_HANDS
    from rankhands._rules import load_game, rules_of

    game = load_game(game_name, **read_settings(settings))
    found = count_hits(" ".join(hands), board, game, dead)
    if as_json:
        print_json(found.shares)
        return
    print(printable(f"{spot_in_words(game.name, board, dead)}: {found.total:,} hand{'s' * (found.total > 1)}"))
    if found.note:
        print(found.note)
    if len(rules_of(game).contests) > 1:
        print("These terms are for the high hand alone.")
    rows: list[tuple[str, ...]] = []
    for title, names in (("made", MADE_HANDS), ("draws", [name for name in found.shares if name not in MADE_HANDS])):
        lines = [
            (name, f"{found.shares[name]:.2%}", f"{found.hands[name]:,}", bar(found.shares[name]))
            for name in names
            if found.hands[name]
        ]
        if lines:
            rows += [("", "", "", ""), (title, "share", "hands", ""), *lines]
    print_columns(rows, right=(1, 2))
