"""Settling a recorded hand by the rules, and then comparing the outcome with the one that the record states."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Final, NamedTuple, TypeAlias

from rankhands._base.errors import PokerError, shown, unknown_name
from rankhands._histories.cards import CutShortError
from rankhands._histories.chips import BOTTOMLESS, Chips, TooFineError, chip_for, chips_of
from rankhands._histories.games import casino_game
from rankhands._histories.payout import Claims, claims_of
from rankhands._histories.rake import is_plausible, pots_that_pay
from rankhands._histories.record import CENT, WHOLE, HandRecord
from rankhands._histories.replay import PlayedHand, replay
from rankhands._histories.summary import wrong_board, wrong_return, wrong_total
from rankhands._showdown import Layer
from rankhands._showdown.pots import raked

Settings: TypeAlias = tuple[tuple[str, object], ...]

_OPTIONS: Final = ("chip", "odd-chip", "min-raise", "max-bets")
_DIFFERENCES: Final[Settings] = (("full_big_blind", False), ("half_bet_rule", False), ("join_pots", True))
_OTHER_HOUSES: Final[tuple[Settings, ...]] = (*((each,) for each in _DIFFERENCES), _DIFFERENCES)
"""Rules in common use besides the casino's. A record that follows any of them agrees."""


class Options(NamedTuple):
    """What a user may say that a record leaves open."""

    chip: Decimal | None = None
    others: Settings = ()


def checked(options: Mapping[str, object]) -> Options:
    """Refuses an option that a record does not leave open, or a bad value."""
    for name in options:
        if name.replace("_", "-") not in _OPTIONS:
            raise unknown_name("option for a recorded hand,", name.replace("_", "-"), _OPTIONS)
    try:
        chip = casino_game("holdem", "limit", tuple(options.items())).chip
    except TypeError:
        raise PokerError(f"an option is not text or a number: {shown(dict(options))}") from None
    return Options(chip if "chip" in options else None, tuple(item for item in options.items() if item[0] != "chip"))


class Audit(NamedTuple):
    """How a hand comes out by the rules, in chips."""

    record: HandRecord
    played: PlayedHand
    claims: Claims | None
    """None if the hand is unfinished."""
    unfinished: str
    pots: Sequence[Layer]
    """After rake."""
    collected: Sequence[int]
    rake: int
    agrees: bool | None
    notes: tuple[str, ...] = ()
    """What is wrong with the record's uncalled bet, total and boards."""


def audit(readings: Iterable[HandRecord], options: Options) -> Audit:
    """The hand under the first rules by which its record is right, or else under the first that can play it.

    Raises:
        PokerError: if no rules can play it, with what the casino's found wrong.
    """
    first: Audit | PokerError | None = None
    for record, house in _houses(readings):
        try:
            outcome = _with_chip(record, options.chip or record.chip, (*house, *options.others))
        except PokerError as error:
            first = first or error
            continue
        if outcome.agrees is not False:
            return _held_to_its_summary(outcome)
        if other := _with_another_chip(outcome, (*house, *options.others)):
            return _held_to_its_summary(other)
        first = first if isinstance(first, Audit) else outcome
    if isinstance(first, Audit):
        note = wrong_return(first.record, first.played.returned, first.played.game.chip) if first.claims else ""
        return first._replace(notes=(note,)) if note else first
    assert first is not None
    raise first


def _held_to_its_summary(outcome: Audit) -> Audit:
    """A record whose lines pay the right amounts may yet have a summary that says otherwise.

    If that pays other amounts, the hand is reported with those. Another board matters only where hands are compared.
    """
    record, stated, played, claims = outcome.record, outcome.record.stated, outcome.played, outcome.claims
    if not outcome.agrees or claims is None:
        return outcome
    if stated.summary:
        won = {**(stated.won or {}), **stated.summary}
        outcome = outcome._replace(record=replace(record, stated=replace(stated, won=won)), agrees=False)
    if note := wrong_total(record, claims.total(), outcome.rake, sum(played.returned), played.game.chip):
        outcome = outcome._replace(agrees=False, notes=(note,))
    if note := wrong_board(record):
        outcome = outcome._replace(agrees=outcome.agrees and claims.position is None, notes=(*outcome.notes, note))
    return outcome


def _houses(readings: Iterable[HandRecord]) -> Iterator[tuple[HandRecord, Settings]]:
    for record in readings:
        yield record, ()
        for house in _OTHER_HOUSES:
            yield record, house
        unseen = [seat for seat in record.cards.mucked if not record.cards.held[seat]]
        if len(unseen) < len(record.cards.mucked) and not record.itemised:
            # 888poker writes that a hand is mucked when it loses the main pot, though it may win a side pot.
            yield replace(record, cards=replace(record.cards, mucked=unseen)), ()
        if record.game == "short-deck":
            yield replace(record, game="short-deck+ranking=short-deck-trips"), ()


def _with_another_chip(outcome: Audit, settings: Settings) -> Audit | None:
    """No record says what the smallest chip is. A tie may have been split to the cent, or to whole chips.

    In PHH, a tie is still reported as split to the chip that was asked for.
    """
    for chip in (CENT, WHOLE):
        if chip != outcome.played.game.chip:
            other = _with_chip(outcome.record, chip, settings)
            if other.agrees and (outcome.record.itemised or other.played.game.chip == chip):
                return outcome._replace(agrees=True) if outcome.record.itemised and not other.rake else other
    return None


def _with_chip(record: HandRecord, chip: Decimal, settings: Settings) -> Audit:
    try:
        return _settled(record, chips_of(chip), settings)
    except TooFineError:
        return _settled(record, chips_of(chip_for(record, chip if record.itemised else min(chip, CENT))), settings)


def _settled(record: HandRecord, chips: Chips, settings: Settings) -> Audit:
    game = casino_game(record.game, record.betting, (("chip", chips.chip), *settings))
    played = replay(record, game, chips)
    if record.cancelled:
        return Audit(record, played, None, played.unfinished, (), played.put_in, 0, None)
    if played.unfinished and not record.itemised and (record.stated.won or record.stated.cashed_out):
        raise PokerError(f"the pot is paid, but {played.unfinished}")
    if played.unfinished:
        return _unfinished(record, played, chips, played.unfinished)
    try:
        claims = claims_of(record, played)
    except CutShortError as why:
        return _unfinished(record, played, chips, str(why))

    try:
        readings = list(_taken(record, played, chips))
    except TooFineError:
        if not record.itemised:
            raise
        return _compared(record, played, claims, chips, None)._replace(agrees=False)
    first = _compared(record, played, claims, chips, readings[0] if readings else None)
    if first.agrees is False:
        others = (_compared(record, played, claims, chips, taken) for taken in readings[1:])
        return next((other for other in others if other.agrees), first)
    return first


def _unfinished(record: HandRecord, played: PlayedHand, chips: Chips, why: str) -> Audit:
    """Nobody is paid. A record that pays somebody cannot be checked, unless that player folded."""
    stated, agrees = record.stated, None
    if stated.stacks is not None:
        try:
            agrees = not any(_taken_by_stacks(stated.stacks, played, chips))
        except TooFineError:
            agrees = False
    if any(won and record.names.index(name) not in played.live for name, won in (stated.won or {}).items()):
        agrees = False
    return Audit(record, played, None, why, (), [0] * len(record.names), 0, agrees)


def _taken(record: HandRecord, played: PlayedHand, chips: Chips) -> Iterator[list[int | None]]:
    """What the record says that each seat took from the pots, in each way that it can be read. None is not said."""
    stated = record.stated
    by_stacks = _taken_by_stacks(stated.stacks, played, chips) if stated.stacks is not None else []
    if by_stacks and (None not in by_stacks or stated.won is None):
        if any(taken is not None for taken in by_stacks):
            yield by_stacks
        return
    if stated.won is None:
        return
    won: list[int | None] = [0] * len(record.names)
    back = [-chips for chips in played.returned]
    for name in stated.cashed_out:
        won[record.names.index(name)] = None
    for name, amount in stated.won.items():
        won[record.names.index(name)] = chips.of(amount)
    for name, amount in stated.returned.items():
        back[record.names.index(name)] += chips.of(amount)
    if not any(back) or not (stated.returned or stated.won_has_returned):
        yield won
    if any(back):
        yield [taken if taken is None else taken + more for taken, more in zip(won, back, strict=True)]


def _taken_by_stacks(stacks: Sequence[Decimal], played: PlayedHand, chips: Chips) -> list[int | None]:
    return [
        None if BOTTOMLESS in (before, chips.of(after)) else chips.of(after) - before + put_in
        for before, after, put_in in zip(played.stacks, stacks, played.put_in, strict=True)
    ]


def _compared(
    record: HandRecord, played: PlayedHand, claims: Claims, chips: Chips, taken: Sequence[int | None] | None
) -> Audit:
    """Pays the pots by the rules. All that the record has a say in is the rake, and who gets an odd chip."""
    stated, total = record.stated, claims.total()
    rake = 0
    if stated.rake is not None:
        rake = min(chips.of(stated.rake), total)
    elif taken is not None and None not in taken and not record.label.tournament:
        short = total - sum(filter(None, taken))
        rake = short if is_plausible(short, total) else 0
    stated_pots = None
    if len(stated.pots) == len(claims.pots) and sum(sizes := [chips.of(pot) for pot in stated.pots]) == total - rake:
        stated_pots = [Layer(size, pot.seats) for size, pot in zip(sizes, claims.pots, strict=True)]
        if any(after.chips > before.chips for after, before in zip(stated_pots, claims.pots, strict=True)):
            stated_pots = None

    pots = stated_pots or (raked(claims.pots, rake) if rake else claims.pots)
    collected = claims.payouts(pots)
    agrees = None if taken is None else taken == collected
    if taken is not None and not agrees:
        said = [ours if theirs is None else theirs for ours, theirs in zip(collected, taken, strict=True)]
        agrees = said == collected
        # In PHH an odd chip goes to the dealer's left. Sites have rules of their own.
        if not agrees and sum(said) == total - rake and (rake or not record.itemised):
            paying = pots_that_pay(claims, said, stated_pots)
            if paying is not None:
                pots, collected, agrees = paying, said, True
    if agrees and stated.stacks is not None and stated.won is not None:
        agrees = _has_one_result(record, played, chips, collected, rake)
    return Audit(record, played, claims, "", pots, collected, rake, agrees)


def _has_one_result(record: HandRecord, played: PlayedHand, chips: Chips, collected: Sequence[int], rake: int) -> bool:
    """Whether a record's stacks and winnings are both right. Programs count an uncalled bet as won, or part of it."""
    stacks, won = record.stated.stacks or (), record.stated.won or {}
    try:
        by_stacks, winnings = _taken_by_stacks(stacks, played, chips), [chips.of(won[name]) for name in record.names]
    except TooFineError:
        return False
    return all(
        by_stack in (None, ours) and ours <= theirs <= ours + back + (rake if ours else 0)
        for by_stack, theirs, ours, back in zip(by_stacks, winnings, collected, played.returned, strict=True)
    )
