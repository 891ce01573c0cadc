"""All that `rank-hands settle` makes of a batch of hands. It runs on any core, and writes nothing itself."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rankhands._base.errors import PokerError
from rankhands._histories.audit import Audit, Options
from rankhands._histories.hand import RecordedHand, price_all_ins
from rankhands._histories.outcome import audited, outcome_of, refusal
from rankhands._histories.phh.converter import converted
from rankhands._histories.plot import HandResult, results_of
from rankhands._histories.rows import rendered, rows_of
from rankhands._histories.sections import Found, Section
from rankhands._histories.totals import Totals


class Request(NamedTuple):
    """What the command has been asked for."""

    options: Options
    text: Callable[[RecordedHand], str] | None = None
    """Words for each hand."""
    as_json: bool = False
    phh: bool = False
    rows: str | None = None
    """The format of the table."""
    totals: bool = False
    plot: bool = False
    player: str | None = None


class Complaint(NamedTuple):
    """A line for standard error."""

    text: str


@dataclass
class Report:
    """Of one batch."""

    verdicts: Counter[str] = field(default_factory=Counter)
    lines: list[str | Complaint] = field(default_factory=list)
    """In the hands' order."""
    phh: list[str] = field(default_factory=list)
    rows: Any = None
    totals: Totals = field(default_factory=Totals)
    results: list[HandResult] = field(default_factory=list)


def report_on(wanted: Request, batch: Sequence[Found]) -> Report:
    """Settles some hands."""
    report = Report()
    settled = [
        done if isinstance(done, PokerError) else _kept(*done, wanted, report)
        for done in audited(batch, wanted.options)
    ]
    hands = [hand for hand in settled if isinstance(hand, RecordedHand)]
    if wanted.as_json or wanted.rows or wanted.totals or wanted.plot:
        price_all_ins(hands)
    encode = json.JSONEncoder(check_circular=False).encode
    for hand in settled:
        report.verdicts[_verdict(hand)] += 1
        if isinstance(hand, PokerError):
            report.lines.append(Complaint(str(hand)))
        elif wanted.as_json:
            report.lines.append(f"{encode(hand.as_dict())}\n")
        elif wanted.text:
            report.lines.append(wanted.text(hand))
        elif hand.agrees is False:
            report.lines.append(Complaint(f"{hand.file}, hand at line {hand.line}: the recorded result differs"))
    if wanted.rows:
        report.rows = rendered([row for hand in hands for row in rows_of(hand)], wanted.rows)
    for hand in hands:
        if wanted.totals and not hand.unfinished:
            report.totals.count(hand)
        if wanted.plot and not hand.unfinished:
            report.results += results_of(hand, wanted.player)
    return report


def _kept(section: Section, done: Audit, wanted: Request, report: Report) -> RecordedHand | PokerError:
    if wanted.phh and section.format == "phh":
        report.phh.append(f"{section.text.strip()}\n")
    elif wanted.phh and not done.record.cancelled:
        try:
            report.phh.append(converted(done))
        except PokerError as error:
            return refusal(section, error)
    return RecordedHand(outcome_of(section, done))


def _verdict(hand: RecordedHand | PokerError) -> str:
    if isinstance(hand, PokerError):
        return "refused"
    if hand.agrees is None:
        return "unfinished" if hand.unfinished else "no recorded result"
    return "agree" if hand.agrees else "differ"
