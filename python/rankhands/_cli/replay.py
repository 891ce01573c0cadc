"""`rank-hands replay FILE`: shows a night again, and checks each payout."""

import sys
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from decimal import Decimal
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

from rankhands._base.errors import PokerError
from rankhands._cli.common import JsonFlag, print_json
from rankhands._cli.parameters import Argument, Flag
from rankhands._cli.terminal import warn

if TYPE_CHECKING:
    from rankhands._night.playback import MismatchError, Movement, PlayedDeal, Replay
    from rankhands._table import Event


def command(
    file: Annotated[Path, Argument(help="A log that play wrote; - for standard input.", metavar="FILE")],
    phh: Annotated[bool, Flag("--phh", help="Write the hands as Poker Hand History (.phhs).")] = False,
    output: Annotated[
        Path | None, Flag("--output", "-o", help="With --phh, the file to write.", metavar="FILE")
    ] = None,
    as_json: JsonFlag = False,
) -> int:
    """Show a logged night again and check each payout; exit 1 if one is wrong."""
    from rankhands._night.log import LogReader
    from rankhands._night.playback import Replay

    if phh and as_json:
        raise PokerError("choose --phh or --json, not both")
    if output and not phh:
        raise PokerError("-o writes hand histories: add --phh")
    piped = str(file) == "-"
    with nullcontext(sys.stdin.buffer) if piped else file.open("rb") as source:
        reader = LogReader(source, "standard input" if piped else str(file))
        replay = Replay(reader)
        mismatch = _histories(replay, source, output) if phh else _as_json(replay) if as_json else _retell(replay)
    if reader.torn and not mismatch:
        warn(f"{reader.name}, line {reader.torn} was cut short, and is left out")
    if mismatch:
        warn(str(mismatch))
    return 1 if mismatch else 0


def _walk(replay: "Replay", visit: "Callable[[PlayedDeal | Movement], object]") -> "MismatchError | None":
    """All that follows a wrong payout rests on it, so the replay stops there."""
    from rankhands._night.playback import MismatchError

    try:
        for step in replay:
            visit(step)
    except MismatchError as mismatch:
        return mismatch
    return None


def _events(dealt: "PlayedDeal") -> "list[Event]":
    """A deal that may yet be resumed keeps its secrets."""
    return [event.as_seen_by(None) if dealt.status == "unfinished" else event for event in dealt.deal.events]


def _retell(replay: "Replay") -> "MismatchError | None":
    from rankhands._cli.terminal import story
    from rankhands._cli.terminal.cards import Painter
    from rankhands._cli.terminal.screen import Screen
    from rankhands._night.playback import Movement
    from rankhands._night.sight import Sight

    screen, night, table = Screen(asks=False), replay.night, replay.night.table

    def retell(step: "PlayedDeal | Movement") -> None:
        if isinstance(step, Movement):
            screen.say(str(step))
            return
        painter = Painter(step.deal.players, symbols=screen.symbols)
        screen.show(story.heading(step.number, step.dealer, step.deal))
        screen.show(story.told(_events(step), painter, Sight(step.deal.game, step.deal.players)))
        if step.status == "unfinished":
            screen.say(f"The log ends here, with {step.deal.to_act} to act.")
            return
        if step.status == "called off":
            screen.say(story.CALLED_OFF)
        screen.show([story.stacks_line(table.stacks, table.carry)])

    screen.show([story.stacks_line(table.stacks, table.carry)])
    if mismatch := _walk(replay, retell):
        return mismatch
    screen.show(story.settlement(night))
    screen.say("Every payout in the log agrees with the rules.", "green")
    return None


def _as_json(replay: "Replay") -> "MismatchError | None":
    from rankhands._night.playback import PlayedDeal

    deals, night, table = [], replay.night, replay.night.table

    def note(step: "PlayedDeal | Movement") -> None:
        if isinstance(step, PlayedDeal):
            facts = {"number": step.number, "line": step.line, "game": step.deal.game.name, "dealer": step.dealer}
            ending = {"status": step.status, "stacks": _written(table.stacks), "carry": f"{table.carry:f}"}
            deals.append(facts | ending | {"events": [event.as_dict() for event in _events(step)]})

    mismatch = _walk(replay, note)
    verdict = {"ok": not mismatch, "mismatch": mismatch and {"line": mismatch.line, "message": str(mismatch)}}
    print_json(verdict | {"deals": deals} | night.cash_out().as_dict())
    return mismatch


def _written(amounts: Mapping[str, Decimal]) -> dict[str, str]:
    return {name: f"{amount:f}" for name, amount in amounts.items()}


def _histories(replay: "Replay", source: IO[bytes], output: Path | None) -> "MismatchError | None":
    """Nothing is written unless the whole log is sound."""
    from rankhands._base.output import refuse_same, writing
    from rankhands._histories.phh.writer import write_hand
    from rankhands._night.playback import PlayedDeal

    hands: list[str] = []
    left_out: list[str] = []

    def write(step: "PlayedDeal | Movement") -> None:
        if isinstance(step, PlayedDeal) and step.status == "finished":
            try:
                hands.append(f"[{len(hands) + 1}]\n{write_hand(step.deal).rstrip()}\n")
            except PokerError as error:
                left_out.append(f"deal {step.number} is left out: {error}")

    refuse_same(source, output or sys.stdout)  # type: ignore[arg-type]
    if mismatch := _walk(replay, write):
        return mismatch
    if not hands:
        raise PokerError(f"there is no hand to write: {left_out[0] if left_out else 'no deal was finished'}")
    if output:
        with writing(output) as file:
            file.write("\n".join(hands).encode())
    else:
        if reconfigure := getattr(sys.stdout, "reconfigure", None):
            reconfigure(encoding="utf-8")  # PHH is TOML, which has no other encoding.
        print("\n".join(hands), end="")
    for note in left_out:
        warn(note)
    return None
