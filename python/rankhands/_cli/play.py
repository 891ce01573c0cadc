"""`rank-hands play [GAME]`: a night in the terminal, for people who share a screen and for bots."""

import shlex
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from rankhands._base.errors import PokerError
from rankhands._cli import night_options as shared
from rankhands._cli.common import JsonFlag, SeedOption, SetOption, print_json
from rankhands._cli.terminal import warn

if TYPE_CHECKING:
    from rankhands._cli.terminal.screen import Screen
    from rankhands._night.night import Night


def command(
    game: shared.GameArgument = None,
    players: shared.PlayersOption = None,
    bots: shared.BotsOption = None,
    deals: shared.DealsOption = None,
    buy_in: shared.BuyInOption = None,
    rotation: shared.RotationOption = None,
    free_rebuys: shared.FreeRebuysFlag = False,
    settings: SetOption = None,
    seed: SeedOption = None,
    log: shared.LogOption = None,
    overwrite: shared.OverwriteFlag = False,
    no_log: shared.NoLogFlag = False,
    resume: shared.ResumeOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Play a night of poker in the terminal, with people, bots or both."""
    from rankhands._cli.terminal.screen import Screen

    screen = Screen(stderr=as_json)
    with ExitStack() as stack:
        night, log = shared.open_night(
            *(stack, game, players, bots, deals, buy_in, settings, seed, log, overwrite, no_log, resume, screen),
            rotation=rotation,
            free_rebuys=free_rebuys,
        )
        is_quiet = as_json and not night.people and night.plan.deals is not None
        _play(night, Screen(asks=False, quiet=True) if is_quiet else screen, log)
    if as_json:
        print_json(shared.outcome(night, log))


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
