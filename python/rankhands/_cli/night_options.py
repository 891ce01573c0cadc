"""The options that `play` and `serve` share, and the night that they open."""

import re
from collections.abc import Sequence
from contextlib import ExitStack, closing
from datetime import date
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rankhands._base.errors import PokerError, shown
from rankhands._cli.common import read_settings
from rankhands._cli.parameters import Argument, Flag
from rankhands._cli.terminal import warn

if TYPE_CHECKING:
    from rankhands._cli.terminal.screen import Screen
    from rankhands._night.log import LogFile
    from rankhands._night.night import Night
    from rankhands._night.plan import Plan

GameArgument = Annotated[
    str | None, Argument(help="The game for the night. Without it, each dealer chooses.", metavar="[GAME]")
]
PlayersOption = Annotated[
    list[str] | None,
    Flag("--players", "--player", "-p", help="The seats in order, as in ann,bob=10.00,bot:cy,bot", metavar="SEATS"),
]
BotsOption = Annotated[int | None, Flag("--bots", help="Seat this many more bots.", min=0, max=54)]
DealsOption = Annotated[
    int | None, Flag("--deals", help="Stop after this many more deals; 10 if only bots play.", min=1)
]
BuyInOption = Annotated[str | None, Flag("--buy-in", help="The buy-in; 5.00 by default.", metavar="AMOUNT")]
LogOption = Annotated[
    Path | None, Flag("--log", help="Where to log the night; night-DATE.jsonl by default.", metavar="FILE")
]
OverwriteFlag = Annotated[bool, Flag("--overwrite", help="Replace the log if it exists.")]
NoLogFlag = Annotated[bool, Flag("--no-log", help="Keep no log.")]
ResumeOption = Annotated[Path | None, Flag("--resume", help="Go on with the night in this log.", metavar="FILE")]
RotationOption = Annotated[
    str | None,
    Flag("--rotation", help="Games that each go once round the table: horse, or holdem,razz.", metavar="GAMES"),
]
FreeRebuysFlag = Annotated[bool, Flag("--free-rebuys", help="Let players buy chips between any two deals.")]

_BOTS_ALONE_PLAY = 10
_USUAL_BOTS = 3


def open_night(
    stack: ExitStack,
    game: str | None,
    players: Sequence[str] | None,
    bots: int | None,
    deals: int | None,
    buy_in: str | None,
    settings: Sequence[str] | None,
    seed: int | None,
    log: Path | None,
    overwrite: bool,
    no_log: bool,
    resume: Path | None,
    ask: "Screen | None" = None,
    *,
    rotation: str | None = None,
    free_rebuys: bool = False,
) -> "tuple[Night, Path | None]":
    """A new or resumed night, and where it is logged. `stack` closes the log.

    `ask` is where to ask who plays, if the options do not say. Without it the night may start with too few players,
    since others will join. Everything is checked before any file is touched.
    """
    from rankhands._night import playback
    from rankhands._night.log import LogFile
    from rankhands._night.plan import Plan
    from rankhands._rules import load_game

    options = read_settings(settings)
    playback.check_options(options)
    if game and rotation:
        raise PokerError("give a GAME or --rotation, not both")
    if resume:
        fixed = {"--players": players, "--bots": bots, "--buy-in": buy_in, "--seed": seed, "--log": log}
        _refuse_with("--resume", fixed | {"--overwrite": overwrite or None, "--no-log": no_log or None})
        night, torn = playback.resume(stack.enter_context(closing(LogFile.reopen(resume))))
        if torn:
            warn(f"{resume}, line {torn} was cut short, and is dropped")
        if game or options or deals or rotation is not None or free_rebuys:
            plan = _changed_plan(night.plan, game, options, rotation)
            _try_out(night, plan, others_will_join=ask is None or len(night.table.players) < 2)
            limit = night.finished + deals if deals else plan.deals
            night.change_plan(plan._replace(deals=limit, free_rebuys=free_rebuys or plan.free_rebuys))
        night.end(ended=False)
        return night, resume

    if no_log:
        _refuse_with("--no-log", {"--log": log, "--overwrite": overwrite or None})
    elif overwrite and log is None:
        raise PokerError("--overwrite needs --log FILE")
    plan = Plan(load_game(game, **options) if game else None, options, deals, free_rebuys=free_rebuys)
    night = _new_night(plan.with_rotation(rotation or "", files=True), players, bots, buy_in, seed, ask)
    if no_log:
        return night, None
    file = stack.enter_context(closing(LogFile.create(log, overwrite=overwrite) if log else _dated_log()))
    night.write = file.append
    night.write(night.header())
    return night, file.path


def outcome(night: "Night", log: Path | None) -> dict[str, object]:
    """What `--json` prints at the end of a night."""
    ending = {"deals": night.finished, "unfinished": night.deal is not None, "log": log and str(log)}
    return {**ending, **night.cash_out().as_dict()}


def _refuse_with(flag: str, others: dict[str, object]) -> None:
    for other, value in others.items():
        if value is not None:
            raise PokerError(f"{other} cannot be used with {flag}")


def _new_night(
    plan: "Plan",
    players: Sequence[str] | None,
    bots: int | None,
    buy_in: str | None,
    seed: int | None,
    screen: "Screen | None",
) -> "Night":
    from rankhands._night.night import Night
    from rankhands._rules import Game
    from rankhands._table import Table

    chip = plan.options.get("chip") or (plan.game.chip if plan.game else Game.chip)
    usual = Table(["a", "b"], chip=chip, buy_in=buy_in).stacks["a"]

    def seated(typed: Sequence[str], more_bots: int) -> "Night":
        seats = _read_seats(typed, more_bots)
        stacks = [(name, usual if stack is None else stack) for name, stack, _ in seats]
        robots = [name for name, _, is_bot in seats if is_bot]
        if screen is None:
            night = Night(Table._of_any_size(stacks, seed, chip, usual), robots, plan)
        elif len(seats) == 1 and " " in seats[0][0]:
            raise PokerError(f"too few players: {shown(seats[0][0])} is one name, since commas part the seats")
        else:
            limit = plan.deals or (_BOTS_ALONE_PLAY if len(robots) == len(seats) else None)
            night = Night(Table(stacks, seed, chip=chip, buy_in=usual), robots, plan._replace(deals=limit))
        _try_out(night, plan, others_will_join=screen is None)
        return night

    if players or bots is not None or screen is None:
        return seated(players or (), bots or 0)
    while True:
        names = screen.ask("Who is playing? Names, parted by commas> ")
        if "," not in names and len(words := names.split()) > 1:
            several = screen.ask(f"Is that {len(words)} players? Enter for yes, or no> ")
            names = names if several.lower().startswith("n") else ",".join(words)
        offered = 0 if "," in names else min(_USUAL_BOTS, (plan.game.max_seats if plan.game else _USUAL_BOTS + 1) - 1)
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


def _try_out(night: "Night", plan: "Plan", *, others_will_join: bool) -> None:
    """Refuse a plan that this table could not play even once."""
    from rankhands._night.agenda import fitting
    from rankhands._rules import Game
    from rankhands._table.seats import name_key

    def deal(game: Game) -> None:
        table = night.spare_table()
        for name in [name for name, stack in table.stacks.items() if not stack]:
            table.buy_in(name)
        guests = (name for number in count() if (name := f"guest {number}") not in map(name_key, table.buy_ins))
        while others_will_join and len(table.players) < game.min_seats:
            table.join(next(guests))
        table.deal(game)

    players, refusal = max(2, len(night.table.players)), None
    if settled := plan.rotation or ([plan.game] if plan.game else []):
        for game in settled:
            deal(game)
        return
    for name in fitting(players):
        try:
            deal(plan.by_house_rules(name))
            return
        except PokerError as error:
            refusal = refusal or error
    raise refusal or PokerError(f"too many players: no game seats {players}")


def _changed_plan(old: "Plan", game: str | None, options: dict[str, str], rotation: str | None) -> "Plan":
    from rankhands._rules import load_game

    plan = old._replace(options={**old.options, **options})
    if game:
        return plan._replace(game=plan.by_house_rules(game), rotation=())
    plan = plan._replace(game=plan.game and load_game(plan.game, **options))
    if rotation is not None:
        return plan.with_rotation(rotation, files=True)
    return plan._replace(rotation=tuple(old._replace(options=options).by_house_rules(each) for each in plan.rotation))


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
