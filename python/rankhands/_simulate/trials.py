"""`rankhands.simulate`. Each deal has a seed of its own, so the work can be cut up in any way."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from decimal import Decimal
from functools import partial
from itertools import islice, product
from random import Random, SystemRandom
from typing import Any, Final, overload

from rankhands._base.errors import PokerError, shown
from rankhands._base.money import Amount, to_chips
from rankhands._base.parallel import Progress, check_run_options, in_order, thread_count
from rankhands._base.processes import processes
from rankhands._rules import Game, GameLike, check_seats, load_game, rules_of
from rankhands._rules.steps import Auction, DealAgain, DiscardCards, DrawCards, PassCards, UntilAllIn
from rankhands._showdown import workings_of
from rankhands._simulate.counts import DealCounts, DealResult
from rankhands._simulate.findings import Simulation, findings_of, takes_several_hands
from rankhands._simulate.policies import Decide, about, policy_of
from rankhands._table import Action, View
from rankhands._table.deal import Deal, play_of
from rankhands._table.seats import MOST_SEATS
from rankhands._table.table import Table

_USUAL_SEATS: Final = (2, 4, 6)
_USUAL_DEALS: Final = 1000
_USUAL_SLOW_DEALS: Final = 250
_MOST_DEALS: Final = 10**12
_UNITS_A_PROCESS: Final = 4
"""A process takes about as long to start as a few units take to play."""
_LONGER_ON_AN_EXECUTOR: Final = 5
_BIG_BLINDS: Final = 50
_SLOW_STEPS: Final = (Auction, DrawCards, DiscardCards, PassCards, UntilAllIn, DealAgain)
"""Bots that bid or change cards weigh every card, and some deals have many hands: each takes several times as long."""


@overload
def simulate(
    game: list[GameLike] | tuple[GameLike, ...],
    seats: int | Iterable[int] | None = None,
    deals: int | None = None,
    *,
    policy: str | Callable[[View, Random], Action | str] = "bot",
    stack: Amount | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **options: object,
) -> list[Simulation]: ...
@overload
def simulate(
    game: GameLike,
    seats: int | Iterable[int] | None = None,
    deals: int | None = None,
    *,
    policy: str | Callable[[View, Random], Action | str] = "bot",
    stack: Amount | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **options: object,
) -> Simulation: ...
def simulate(
    game: GameLike | list[GameLike] | tuple[GameLike, ...],
    seats: int | Iterable[int] | None = None,
    deals: int | None = None,
    *,
    policy: str | Callable[[View, Random], Action | str] = "bot",
    stack: Amount | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **options: object,
) -> Simulation | list[Simulation]:
    """Play a game many times, and report what wins, how large pots and swings get, and whether a seat has an edge.

    Args:
        game: a name with any modifiers, the path of a TOML file, or a `Game`. A list of them gives a list of
            results to compare: all have the same table sizes, number of deals, stacks, shuffles and `options`.
        seats: one table size or several; by default 2, 4 and 6, or the nearest that the game allows.
        deals: how many at each size: by default 1,000, or 250 where bots bid, change cards or play several hands.
        policy: "bot", "call", "random", or a function of (view, rng) that returns an action.
        stack: what everyone starts every deal with; by default the buy-in, or 50 antes or big blinds if that is more.
        seed: gives one answer, whatever the cores or the executor.
        threads: how many cores to use, each with a process. A function as the policy runs in this one.
        executor: runs the work instead.
        progress: called with the deals done and the deals in all.
        options: game options, such as `match_cap="1.00"`.
    """
    check_run_options(seed=seed, threads=threads, executor=executor, progress=progress)
    are_several = isinstance(game, list | tuple)
    games = [load_game(each, **options) for each in (game if isinstance(game, list | tuple) else [game])]
    if not games:
        raise PokerError("the list of games is empty: give one game or more")
    way = policy_of(policy)
    slow = way.name == "bot" and any(rules_of(each).has(step) for each in games for step in _SLOW_STEPS)
    deals = _counted(deals, "deals") if deals is not None else _USUAL_SLOW_DEALS if slow else _USUAL_DEALS
    sizes = _table_sizes(games, seats)
    start = max(_stack(each, stack) for each in games)
    for played, size in product(games, sizes):
        _table(played, size, start, 0).deal(played)
    seed = SystemRandom().getrandbits(48) if seed is None else operator.index(seed)

    step = min(way.deals_a_unit, 10) if any(map(takes_several_hands, games)) else way.deals_a_unit
    step *= _LONGER_ON_AN_EXECUTOR if executor else 1
    tallies = {(variant, size): DealCounts(size) for variant in range(len(games)) for size in sizes}
    units = ((*table, range(first, min(first + step, deals))) for table in tallies for first in range(0, deals, step))
    cores, done = min(thread_count(threads), len(tallies) * deals // (step * _UNITS_A_PROCESS)), 0
    with ExitStack() as running:
        if executor is None and cores > 1 and isinstance(policy, str):
            executor = running.enter_context(processes(cores))
        work = partial(_play_unit, games, way.decide, start, seed)
        for variant, tally in running.enter_context(closing(in_order(work, units, 1, executor))):
            tallies[variant, len(tally.gains)].add(tally)
            done += tally.deals
            if progress:
                progress(done, deals * len(tallies))
    results = []
    for variant, played in enumerate(games):
        found = {size: findings_of(played, tallies[variant, size]) for size in sizes}
        results.append(Simulation(played.name, way.name, about(way, played), deals, start, seed, found))
    return results if are_several else results[0]


def _counted(number: Any, what: str) -> int:
    if isinstance(number, bool) or not hasattr(number, "__index__") or not 1 <= number <= _MOST_DEALS:
        raise PokerError(f"{what} must be a whole number from 1 to 10**12, not {shown(number)}")
    return operator.index(number)


def shared_sizes(games: Sequence[Game]) -> range:
    """The table sizes at which all of these games can be played."""
    large, small = max(games, key=lambda game: game.min_seats), min(games, key=lambda game: game.max_seats)
    if large.min_seats > small.max_seats:
        raise PokerError(
            f"no table suits both {shown(large.name)}, which needs {large.min_seats} players,"
            f" and {shown(small.name)}, which seats {small.max_seats}"
        )
    return range(large.min_seats, small.max_seats + 1)


def _table_sizes(games: Sequence[Game], seats: Any) -> list[int]:
    if seats is None:
        allowed = shared_sizes(games)
        return sorted({min(max(size, allowed[0]), allowed[-1]) for size in _USUAL_SEATS})
    several = isinstance(seats, Iterable) and not isinstance(seats, str | bytes)
    given: list[Any] = list(islice(seats, 10 * MOST_SEATS)) if several else [seats]
    if not given:
        raise PokerError("seats is empty: give one table size or more")
    for size in given:
        if isinstance(size, bool) or not hasattr(size, "__index__"):
            raise PokerError(f"seats must be whole numbers, not {shown(size)}")
        for game in games:
            check_seats(game, size)
    return sorted(set(map(operator.index, given)))


def _stack(game: Game, stack: Amount | None) -> Decimal:
    if stack is not None and not to_chips(stack, game.chip, "the stack"):
        raise PokerError("the stack must be more than zero")
    usual = Table(["a", "b"], chip=game.chip, buy_in=stack).stacks["a"]
    return usual if stack is not None else max(usual, _BIG_BLINDS * max(game.ante, game.button_blind, *game.blinds))


def _table(game: Game, seats: int, stack: Decimal, seed: int) -> Table:
    return Table([f"seat {seat}" for seat in range(1, seats + 1)], seed, chip=game.chip, buy_in=stack)


def _play_unit(
    games: Sequence[Game], decide: Decide, stack: Decimal, seed: int, unit: tuple[int, int, range]
) -> tuple[int, DealCounts]:
    """Every deal starts from equal stacks, so that deals are independent and the error bars hold."""
    variant, seats, numbers = unit
    game, tally = games[variant], DealCounts(seats)
    for number in numbers:
        rng = Random(f"{seed:x} {seats} {number}")
        tally.count(_play(_table(game, seats, stack, int(rng.random() * 2**53)).deal(game), decide, rng))
    return variant, tally


def _play(deal: Deal, decide: Decide, rng: Random) -> DealResult:
    # The forced bets may have taken a whole stack, and the deal have played itself out already.
    posted: Counter[int | None] = Counter()
    for entry in play_of(deal).log:
        posted[entry.seat] += (entry.chips or 0) * (entry.kind in ("ante", "blind"))
    ran_out = any(posted[seat] >= stack for seat, stack in enumerate(play_of(deal).setup.stacks))
    while not deal.over:
        ran_out = ran_out or 0 in play_of(deal).stacks
        deal.act(decide(deal.view(deal.to_act), rng))
    play, showdowns = play_of(deal), deal.showdowns
    kinds = Counter(entry.kind for entry in play.log)
    chips = zip(play.stacks, play.setup.stacks, play.bought, strict=True)
    last_out = next((entry.kind for entry in reversed(play.history) if entry.kind in ("fold", "beaten")), None)
    broke = 0 in play.stacks or any(play.bought)
    return DealResult(
        showdowns,
        net=[after - before - bought for after, before, bought in chips],
        hands=len(showdowns) if play.rules.has(UntilAllIn) else 1 + kinds["hand"],
        unopened=max(0, kinds["stays"] - sum(workings_of(showdown)[1].stays for showdown in showdowns)),
        outlasted=last_out == "beaten",
        all_in=ran_out or broke or "all-in" in kinds,
        broke=broke,
    )
