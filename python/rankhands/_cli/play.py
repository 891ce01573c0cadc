"""`rank-hands play [GAME]`: a night in the terminal, for people who share a screen and for bots."""

import re
import shlex
from collections.abc import Sequence
from contextlib import ExitStack, closing
from datetime import date
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rankhands._base.errors import PokerError, shown
from rankhands._cli.common import JsonFlag, SeedOption, SetOption, print_json, read_settings
from rankhands._cli.terminal import warn

if TYPE_CHECKING:
    from rankhands._cli.terminal.screen import Screen
    from rankhands._night.log import LogFile
    from rankhands._night.night import Night, Plan

_BOTS_ALONE_PLAY = 10
_USUAL_BOTS = 3


def command(
    game: Annotated[
        str | None, typer.Argument(help="The game for the night. Without it, each dealer chooses.", metavar="[GAME]")
    ] = None,
    players: Annotated[
        list[str] | None,
        typer.Option(
            "--players", "--player", "-p", help="The seats in order, as in ann,bob=10.00,bot:cy,bot", metavar="SEATS"
        ),
    ] = None,
    bots: Annotated[int | None, typer.Option("--bots", help="Seat this many more bots.", min=0, max=54)] = None,
    deals: Annotated[
        int | None, typer.Option("--deals", help="Stop after this many more deals; 10 if only bots play.", min=1)
    ] = None,
    buy_in: Annotated[
        str | None, typer.Option("--buy-in", help="The buy-in; 5.00 by default.", metavar="AMOUNT")
    ] = None,
    settings: SetOption = None,
    seed: SeedOption = None,
    log: Annotated[
        Path | None, typer.Option("--log", help="Where to log the night; night-DATE.jsonl by default.", metavar="FILE")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the log if it exists.")] = False,
    no_log: Annotated[bool, typer.Option("--no-log", help="Keep no log.")] = False,
    resume: Annotated[
        Path | None, typer.Option("--resume", help="Go on with the night in this log.", metavar="FILE")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Play a night of poker in the terminal, with people, bots or both."""
    from rankhands._cli.terminal.screen import Screen
    from rankhands._night import playback
    from rankhands._night.log import LogFile

    screen, options = Screen(stderr=as_json), read_settings(settings)
    playback.check_options(options)
    with ExitStack() as stack:
        if resume:
            fixed = {"--players": players, "--bots": bots, "--buy-in": buy_in, "--seed": seed, "--log": log}
            _refuse_with("--resume", fixed | {"--overwrite": overwrite or None, "--no-log": no_log or None})
            file = stack.enter_context(closing(LogFile.reopen(resume)))
            night, torn = playback.resume(file)
            if torn:
                warn(f"{resume}, line {torn} was cut short, and is dropped")
            if game or options or deals:
                night.change_plan(_changed_plan(night, game, options, deals))
            log = resume
        else:
            if no_log:
                _refuse_with("--no-log", {"--log": log, "--overwrite": overwrite or None})
            elif overwrite and log is None:
                raise PokerError("--overwrite needs --log FILE")
            night = _new_night(screen, game, players, bots, deals, buy_in, options, seed)
            if not no_log:
                file = stack.enter_context(closing(LogFile.create(log, overwrite=overwrite) if log else _dated_log()))
                night.write, log = file.append, file.path
                night.write(night.header())
        _play(night, Screen(asks=False, quiet=True) if as_json and not night.people else screen, log)
    if as_json:
        ending = {"deals": night.finished, "unfinished": night.deal is not None, "log": log and str(log)}
        print_json(ending | night.cash_out().as_dict())


def _refuse_with(flag: str, others: dict[str, object]) -> None:
    for other, value in others.items():
        if value is not None:
            raise PokerError(f"{other} cannot be used with {flag}")


def _play(night: "Night", screen: "Screen", log: Path | None) -> None:
    from rankhands._cli.terminal import story
    from rankhands._cli.terminal.host import host
    from rankhands._cli.terminal.screen import EndOfInputError

    go_on = f"go on with: rank-hands play --resume {shlex.quote(str(log))}" if log else "no log was kept"
    if log:
        screen.say(f"The night is logged to {log}.", "dim")
    if night.people:
        screen.say("Type help at any prompt for the rules and the moves, or quit to stop.", "dim")
    screen.show([story.stacks_line(night.table.stacks, night.table.carry)])
    try:
        host(night, screen)
    except EndOfInputError as error:
        raise PokerError(f"{error}; {go_on}") from None
    except KeyboardInterrupt:
        warn(f"stopped; {go_on}")
        raise
    screen.show(story.settlement(night))
    if log and not night.is_complete:
        screen.say(f"You can {go_on}", "dim")


def _new_night(
    screen: "Screen",
    game: str | None,
    players: Sequence[str] | None,
    bots: int | None,
    deals: int | None,
    buy_in: str | None,
    options: dict[str, str],
    seed: int | None,
) -> "Night":
    """Everything is checked here, before any file is touched."""
    from rankhands._night.night import Night, Plan
    from rankhands._rules import Game, load_game
    from rankhands._table import Table

    rules = load_game(game, **options) if game else None
    chip = options.get("chip") or (rules.chip if rules else Game.chip)
    usual = Table(["a", "b"], chip=chip, buy_in=buy_in).stacks["a"]

    def seated(typed: Sequence[str], more_bots: int) -> "Night":
        seats = _read_seats(typed, more_bots)
        if len(seats) == 1 and " " in seats[0][0]:
            raise PokerError(f"too few players: {shown(seats[0][0])} is one name, since commas part the seats")
        table = Table(
            [(name, usual if stack is None else stack) for name, stack, _ in seats], seed, chip=chip, buy_in=usual
        )
        robots = [name for name, _, is_bot in seats if is_bot]
        limit = deals or (_BOTS_ALONE_PLAY if len(robots) == len(seats) else None)
        night = Night(table, robots, Plan(rules, options, limit))
        _try_out(night, night.plan)
        return night

    if players or bots is not None:
        return seated(players or (), bots or 0)
    while True:
        names = screen.ask("Who is playing? Names, parted by commas> ")
        if "," not in names and len(words := names.split()) > 1:
            several = screen.ask(f"Is that {len(words)} players? Enter for yes, or no> ")
            names = names if several.lower().startswith("n") else ",".join(words)
        offered = 0 if "," in names else min(_USUAL_BOTS, (rules.max_seats if rules else _USUAL_BOTS + 1) - 1)
        number = screen.ask(f"How many bots? Enter for {offered}> ") or str(offered)
        try:
            if not (number.isdecimal() and len(number) <= 2):
                raise PokerError("the number of bots is a whole number, such as 2")
            return seated([names] if names else (), int(number))
        except PokerError as error:
            screen.refuse(error)


def _read_seats(typed: Sequence[str], more_bots: int) -> list[tuple[str, str | None, bool]]:
    """Each seat's name, its stack if one is given, and whether it is a bot."""
    seats: list[tuple[str, str | None, bool]] = []
    for seat in [*(each for group in typed for each in group.split(",")), *["bot"] * more_bots]:
        name, equals, stack = (part.strip() for part in seat.partition("="))
        is_bot = name.lower().partition(":")[0] == "bot"
        if re.fullmatch(r"\d{3}(\.\d*)?|\d\d", name) and seats and seats[-1][1]:
            raise PokerError(f"a comma parts the seats, so write the stack of {seats[-1][0]} without one")
        seats.append((name[4:].strip() if is_bot else name, stack if equals else None, is_bot))
    taken = {name.lower() for name, _, _ in seats}
    spare = (f"bot{number}" for number in count(1) if f"bot{number}" not in taken)
    return [(name or (next(spare) if is_bot else ""), stack, is_bot) for name, stack, is_bot in seats]


def _try_out(night: "Night", plan: "Plan") -> None:
    """Refuse a plan that this table could not play even once."""
    from rankhands._cli.terminal.manual import fitting

    table, refusal = night.spare_table(), None
    for name in [name for name, stack in table.stacks.items() if not stack]:
        table.buy_in(name)
    if plan.game:
        table.deal(plan.game)
        return
    for name in fitting(len(table.players)):
        try:
            table.deal(plan.by_house_rules(name))
            return
        except PokerError as error:
            refusal = refusal or error
    raise refusal or PokerError(f"too many players: no game seats {len(table.players)}")


def _changed_plan(night: "Night", game: str | None, options: dict[str, str], deals: int | None) -> "Plan":
    from rankhands._rules import load_game

    plan = night.plan._replace(options={**night.plan.options, **options})
    if rules := plan.by_house_rules(game) if game else plan.game:
        plan = plan._replace(game=load_game(rules, **{key: value for key, value in options.items() if not game}))
    _try_out(night, plan)
    return plan._replace(deals=night.finished + deals) if deals else plan


def _dated_log() -> "LogFile":
    from rankhands._night.log import LogFile, LogTakenError

    number = 0
    while True:
        number += 1
        path = Path(f"night-{date.today()}{f'-{number}' * (number > 1)}.jsonl")
        try:
            if not path.exists():
                return LogFile.create(path)
        except LogTakenError:
            continue
