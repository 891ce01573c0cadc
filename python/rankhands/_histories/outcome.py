"""From the text of a hand to all that is reported of it, in whole chips. This is what passes between processes."""

from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal, localcontext
from itertools import chain
from typing import Final, NamedTuple

from rankhands._base.errors import PokerError
from rankhands._histories import ohh
from rankhands._histories.audit import Audit, Options, audit
from rankhands._histories.chips import chips_of
from rankhands._histories.luck import AllIn, all_in_of
from rankhands._histories.payout import Claims
from rankhands._histories.phh import reader
from rankhands._histories.record import ARITHMETIC, HandRecord, Label
from rankhands._histories.replay import Done
from rankhands._histories.sections import Found, Section, placed
from rankhands._histories.sites import SITE_FORMATS
from rankhands._showdown import Layer

_AT_A_TIME: Final = 20
"""So many hands are read before any is played: a processor is quicker at doing one thing many times than two by turns.
With many more, their records would no longer fit in its caches."""


class SettledHand(NamedTuple):
    """One hand, settled. Lists run seat by seat from the dealer's left."""

    file: str
    line: int
    name: str | None
    label: Label
    game: str
    betting: str
    big_blind: Decimal
    names: tuple[str, ...]
    held: Sequence[Collection[int]]
    boards: Sequence[Sequence[int]]
    actions: Sequence[Done]
    chip: Decimal
    stacks: Sequence[int]
    put_in: Sequence[int]
    returned: Sequence[int]
    collected: Sequence[int]
    aside: dict[int, int]
    """By seat, what a cash-out or insurance adds to the player's result, or takes from it."""
    rake: int
    claims: Claims | None
    pots: Sequence[Layer]
    """After rake."""
    all_in: AllIn | None
    unfinished: str
    agrees: bool | None
    notes: tuple[str, ...]
    recorded_stacks: Sequence[Decimal] | None
    recorded_winnings: dict[str, Decimal] | None


def audited(batch: Sequence[Found], options: Options) -> Iterator[tuple[Section, Audit] | PokerError]:
    """Reads and settles some hands. In place of one that cannot be is an error, with its line and the cause."""
    for start in range(0, len(batch), _AT_A_TIME):
        few = batch[start : start + _AT_A_TIME]
        with localcontext(ARITHMETIC):  # The readers and the audit add up money with plain operators.
            read = [found if isinstance(found, PokerError) else _read(found) for found in few]
            played = [hand if isinstance(hand, PokerError) else _played(*hand, options) for hand in read]
        yield from played


def _read(section: Section) -> tuple[Section, Iterator[HandRecord]] | PokerError:
    """Only the first reading is made now. Another is seldom needed."""
    try:
        readings = _readings(section)
        return section, chain([next(readings)], readings)
    except PokerError as error:
        return refusal(section, error)


def _played(section: Section, readings: Iterator[HandRecord], options: Options) -> tuple[Section, Audit] | PokerError:
    try:
        return section, audit(readings, options)
    except PokerError as error:
        return refusal(section, error)


def refusal(section: Section, error: PokerError) -> PokerError:
    """An error that starts with where a hand is."""
    if section.format == "phh":
        return placed(error, section.file, section.name)
    return placed(error, f"{section.file}, hand at line {section.first_line}")


def _readings(section: Section) -> Iterator[HandRecord]:
    if section.format == "phh":
        return iter([reader.read(section.text, section.first_line)])
    read = ohh.readings if section.format == "ohh" else SITE_FORMATS[section.format].readings
    return read(section.text, section.first_line)


def outcome_of(section: Section, done: Audit) -> SettledHand:
    """What is kept of a hand that has been settled."""
    record, played, claims = done.record, done.played, done.claims
    stated, chips = record.stated, chips_of(played.game.chip)
    aside = {}
    if claims and (stated.cashed_out or stated.insured):
        for seat, name in enumerate(record.names):
            if name in stated.cashed_out:
                aside[seat] = chips.of(stated.cashed_out[name]) - done.collected[seat]
            if name in stated.insured:
                aside[seat] = aside.get(seat, 0) + chips.of(stated.insured[name])
    return SettledHand(
        file=section.file,
        line=section.first_line,
        name=section.name,
        label=record.label,
        game=record.game,
        betting=record.betting,
        big_blind=record.forced.big_blind,
        names=record.names,
        held=record.cards.held,
        boards=record.cards.boards,
        actions=played.actions,
        chip=played.game.chip,
        stacks=played.stacks,
        put_in=played.put_in,
        returned=played.returned,
        collected=done.collected,
        aside=aside,
        rake=done.rake,
        claims=claims,
        pots=done.pots,
        all_in=all_in_of(done) if claims and claims.position else None,
        unfinished=done.unfinished,
        agrees=done.agrees,
        notes=done.notes,
        recorded_stacks=stated.stacks,
        recorded_winnings=dict(stated.won) if stated.won else None,
    )
