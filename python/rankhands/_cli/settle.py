"""`rank-hands settle`: who won each recorded hand, what, and why."""

import json
import sys
from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from rankhands._base.errors import PokerError, printable
from rankhands._cli.common import JsonFlag, SetOption, print_columns, read_settings

if TYPE_CHECKING:
    from rankhands._histories.audit import Settled


def command(
    paths: Annotated[
        list[str],
        typer.Argument(help=".phh or .phhs files, folders of them, or - for standard input.", metavar="FILE..."),
    ],
    settings: SetOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Settle Poker Hand History files: who won what and why, and whether the recorded stacks agree.

    Exits 1 if a recorded result differs, and 2 if a hand cannot be read. Ties are split to 0.01; --set chip=1 gives
    the odd chip by position.
    """
    from rankhands._histories.audit import settle_files

    counts: Counter[str] = Counter()
    encode = json.JSONEncoder(check_circular=False).encode
    for hand in settle_files(paths, **read_settings(settings)):
        if isinstance(hand, PokerError):
            counts["refused"] += 1
            sys.stdout.flush()
            print(f"rank-hands: {printable(str(hand))}", file=sys.stderr)
            continue
        counts[_verdict(hand)] += 1
        if as_json:
            sys.stdout.write(f"{encode(hand.as_dict())}\n")
        else:
            _print(hand)
    if not as_json and counts.total() > counts["refused"]:
        print("; ".join(f"{verdict}: {count}" for verdict, count in sorted(counts.items())))
    if counts["refused"] or counts["differ"]:
        sys.stdout.flush()
        raise typer.Exit(2 if counts["refused"] else 1)


def _verdict(hand: "Settled") -> str:
    if hand.agrees is None:
        return "unfinished" if hand.unfinished else "no recorded stacks"
    return "agree" if hand.agrees else "differ"


def _print(hand: "Settled") -> None:
    from rankhands._histories.audit import written

    print(printable(f"{hand.file}{'' if hand.hand is None else f', hand {hand.hand}'} ({hand.variant})"))
    if hand.showdown:
        reasons = str(hand.showdown)
        for name in hand.players:
            reasons = reasons.replace(name, printable(name))
        print(*map(printable, reasons.split("\n")), sep="\n")
    else:
        print(f"the record stops before the pot is paid: {hand.unfinished}")
    columns = [["player", *hand.players], ["before", *written(hand.starting_stacks)]]
    columns.append(["after", *written(hand.finishing_stacks)])
    if hand.recorded_stacks and hand.recorded_stacks != hand.finishing_stacks:
        columns.append(["recorded", *written(hand.recorded_stacks)])
    print_columns(zip(*columns, strict=True), right=(1, 2, 3))
    if hand.agrees is False:
        print("the recorded finishing stacks DIFFER")
    elif hand.agrees:
        exactly = hand.recorded_stacks == hand.finishing_stacks
        print(f"the recorded finishing stacks agree{'' if exactly else ', with a tie split to another chip'}")
    print()
