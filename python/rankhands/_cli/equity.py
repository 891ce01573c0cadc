"""`rank-hands equity`: each player's share of the pot."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rankhands._base.errors import printable
from rankhands._cli.cluster import SchedulerOption, executor_at
from rankhands._cli.common import (
    BoardOption,
    DeadOption,
    JsonFlag,
    SeedOption,
    SetOption,
    ThreadsOption,
    WildOption,
    print_columns,
    print_json,
    progress_bar,
    read_names,
    read_settings,
)
from rankhands._cli.completion import game_names
from rankhands._cli.hands import one_word_a_hand, spot_in_words
from rankhands._cli.parameters import Argument, Flag
from rankhands._cli.wilds import print_game_wilds

if TYPE_CHECKING:
    from rankhands._equity import Odds
    from rankhands._equity.by_hand import OddsByHand
    from rankhands._rules import Game

_LONGEST_LABEL = 32


def command(
    players: Annotated[
        list[str],
        Argument(help="A hand, part of one, random or a range; or NAME=that.", metavar="PLAYER...", show_default=False),
    ],
    game_name: Annotated[
        str, Flag("--game", help="A game, or a TOML file.", metavar="GAME", autocompletion=game_names)
    ] = "holdem",
    board: BoardOption = "",
    dead: DeadOption = "",
    follows: Annotated[
        str | None, Flag("--follows", help="The rank that follows the queen so far, or none.", metavar="RANK")
    ] = None,
    wild: WildOption = None,
    settings: SetOption = None,
    exact: Annotated[
        bool | None, Flag("--exact/--no-exact", help="Count every deal, or sample. By default, as is quick.")
    ] = None,
    samples: Annotated[float | None, Flag("--samples", help="How many deals to sample.", metavar="N")] = None,
    max_error: Annotated[
        float | None,
        Flag("--max-error", help="Sample until the standard error is this share, as in 0.001.", metavar="SHARE"),
    ] = None,
    seed: SeedOption = None,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
    by_hand: Annotated[bool, Flag("--by-hand", help="Each hand of the first player's range.")] = False,
    grid: Annotated[bool, Flag("--grid", help="By hand, but only as a 13 x 13 grid.")] = False,
    plot: Annotated[Path | None, Flag("--plot", help="By hand, drawn in a .png or .svg file.", metavar="FILE")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Work out each player's share of the pot if nobody folds."""
    from rankhands._equity import equity
    from rankhands._rules import load_game

    rules = load_game(game_name, **read_settings([*(settings or ()), *([f"wild={wild}"] if wild else ())]))
    players = one_word_a_hand(players)
    seats = read_names(players, "player")
    labels = [text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 3]}..." for text in players]
    spot_and_run = rules, board, dead, exact, samples, seed, threads
    if by_hand or grid or plot:
        from rankhands._cli.by_hand import picture_file, print_study
        from rankhands._equity.by_hand import equity_by_hand

        first, *rivals = seats.values()
        if not rivals:
            rivals, labels = ["random"], [*labels, "random"]
        with picture_file(plot) as draw, executor_at(scheduler) as executor, progress_bar("dealing") as progress:
            study = equity_by_hand(
                first, rivals, *spot_and_run, executor, progress, max_error=max_error, follows=follows
            )
            if grid:
                study.grid()  # Hands that have none are refused before anything is written.
            draw(study)
        if as_json:
            print_json(study.as_dict())
            return
        _print_heading(study, rules, board, dead, "every deal" if study.exact else f"random deals, seed {study.seed}")
        print_study(study, labels, with_tables=not (grid or plot), with_grid=grid or not plot)
        return
    with executor_at(scheduler) as executor, progress_bar("dealing") as progress:
        odds = equity(seats, *spot_and_run, executor, progress, max_error=max_error, follows=follows)
    if as_json:
        print_json(odds.as_dict())
        return
    how = f"all {odds.deals:,} deals" if odds.exact else f"{odds.deals:,} random deals, seed {odds.seed}"
    _print_heading(odds, rules, board, dead, how)
    _print_shares(odds, labels, split=len(rules.parts) > 1)
    _print_categories("ends as", odds.categories, labels)
    if odds.low_categories:
        _print_categories("low ends as", odds.low_categories, labels)
    if odds.outs:
        print()
        outs = [(label, str(len(cards)), " ".join(cards)) for label, cards in zip(labels, odds.outs, strict=True)]
        print_columns([("", "outs", ""), *outs], right=(1,))


def _print_heading(odds: "Odds | OddsByHand", rules: "Game", board: str, dead: str, how: str) -> None:
    print(printable(f"{spot_in_words(odds.game, board, dead)}: {how}"))
    print_game_wilds(rules)
    print(*odds.notes, "", sep="\n")


def _print_shares(odds: "Odds", labels: Sequence[str], split: bool) -> None:
    columns = {"equity": odds.equity, "error": odds.stderr, "win": odds.win_rate, "tie": odds.tie_rate}
    if odds.exact:
        del columns["error"]
    if split:
        columns["scoop"] = odds.scoop_rate
    digits = 2 if odds.exact or max(odds.stderr) >= 0.0002 else 4
    rows = [
        (label, *(f"{column[seat]:.{digits}%}" for column in columns.values())) for seat, label in enumerate(labels)
    ]
    print_columns([("", *columns), *rows], right=range(1, len(columns) + 1))


def _print_categories(title: str, categories: Sequence[dict[str, float]], labels: Sequence[str]) -> None:
    rows = [
        (name, *(_chance(seat[name]) for seat in categories))
        for name in reversed(categories[0])
        if any(seat[name] for seat in categories)
    ]
    print()
    print_columns([(title, *labels), *rows], right=range(1, len(labels) + 1))


def _chance(share: float) -> str:
    return "-" if not share else "<0.01%" if share < 0.00005 else f"{share:.2%}"
