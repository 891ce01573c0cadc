"""All-in winnings: what each player could expect from each pot when the betting ended with cards still to come."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from rankhands._base.ids import PAD
from rankhands._histories.audit import Audit
from rankhands._histories.games import STUD
from rankhands._histories.record import CENT, HIDDEN, HandRecord


class Race(NamedTuple):
    """Some players' cards at the all-in, on one board."""

    seats: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...]
    board: tuple[int, ...]
    dead: tuple[int, ...]


class AllIn(NamedTuple):
    """The pots of a hand that luck decided."""

    game: str
    races: Sequence[tuple[int, Sequence[Race]]]
    """Each such pot after rake, with one race, or one for each board if the boards already differed."""
    certain: Sequence[int]
    """What each seat took from the other pots."""


def all_in_of(done: Audit) -> AllIn | None:
    """None unless the last bet left cards to come, and every hand in some pot is known."""
    record, claims, dealing = done.record, done.claims, done.played.dealing
    if claims is None or dealing.at_last_bet in (None, (dealing.own, dealing.shared)):
        return None
    own, shared = dealing.at_last_bet or (0, 0)
    hands = {seat: hand for seat in claims.known if (hand := _hand_then(record, seat, own, dealing.own))}
    boards = list(dict.fromkeys(tuple(board[:shared]) for board in record.cards.boards))
    seen = {card for cards in (*hands.values(), *boards) for card in cards} | _up_cards(record, own)
    races, others = [], []
    for pot in done.pots:
        if len(pot.seats) < 2 or not hands.keys() >= set(pot.seats):
            others.append(pot)
            continue
        racing = tuple(hands[seat] for seat in pot.seats)
        dead = seen.difference(*racing)
        races.append(
            (pot.chips, [Race(pot.seats, racing, board, tuple(sorted(dead - set(board)))) for board in boards])
        )
    return AllIn(record.game, races, claims.payouts(others)) if races else None


def _hand_then(record: HandRecord, seat: int, count: int, in_the_end: int) -> tuple[int, ...]:
    """A known hand's first cards. Empty if the record does not say which came first."""
    if count == in_the_end:
        return tuple(record.cards.held[seat])
    first = tuple(record.cards.dealt[seat][:count])
    return first if len(first) == count and HIDDEN not in first else ()


def _up_cards(record: HandRecord, count: int) -> set[int]:
    """In stud, everybody saw the third to the sixth card of a player who has folded."""
    piles = record.cards.dealt if record.game in STUD else ()
    return {card for pile in piles for card in pile[2 : min(count, 6)]} - {HIDDEN}


def unit_of(chip: Decimal) -> Decimal:
    """All-in winnings are rounded to a hundredth, or to the chip if that is not a whole number of hundredths."""
    return chip if chip % CENT else CENT


def expected(all_ins: Sequence[tuple[AllIn, int]]) -> list[list[int]]:
    """For each hand, what each seat could expect to collect. Each hand comes with how many units its chip is."""
    equities = _equities([(all_in.game, race) for all_in, _ in all_ins for _, races in all_in.races for race in races])
    results = []
    for all_in, units in all_ins:
        takings = [chips * units for chips in all_in.certain]
        for chips, races in all_in.races:
            shares = [sum(each) for each in zip(*(equities[all_in.game, race] for race in races), strict=True)]
            for seat, share in zip(races[0].seats, _apportioned(chips * units, shares), strict=True):
                takings[seat] += share
        results.append(takings)
    return results


def _equities(races: Sequence[tuple[str, Race]]) -> dict[tuple[str, Race], list[float]]:
    """One call of `equity_many` for all the races of one game and shape."""
    import numpy as np

    from rankhands._equity.many import equity_many

    alike: dict[tuple[str, int, int, int], list[Race]] = defaultdict(list)
    for game, race in dict.fromkeys(races):
        alike[game, len(race.hands), len(race.hands[0]), len(race.board)].append(race)
    found = {}
    for (game, *_), group in alike.items():
        most_dead = max(len(race.dead) for race in group)
        dead = [race.dead + (PAD,) * (most_dead - len(race.dead)) for race in group]
        odds = equity_many(
            np.array([race.hands for race in group], np.uint8),
            game=game,
            board=np.array([race.board for race in group], np.uint8) if group[0].board else None,
            dead=np.array(dead, np.uint8) if most_dead else None,
            seed=0,
            threads=1,
        )
        found.update({(game, race): shares for race, shares in zip(group, odds.equity.tolist(), strict=True)})
    return found


def _apportioned(total: int, shares: Sequence[float]) -> list[int]:
    """Whole parts in these proportions that add up to the total: the largest remainders are rounded up."""
    weights = [round(share * 2**52) for share in shares]
    parts = [divmod(total * weight, sum(weights)) for weight in weights]
    rounded_up = sorted(range(len(parts)), key=lambda place: -parts[place][1])[
        : total - sum(whole for whole, _ in parts)
    ]
    return [whole + (place in rounded_up) for place, (whole, _) in enumerate(parts)]
