"""`rankhands.simulate`. Each deal has a seed of its own, so the work can be cut up in any way."""

import operator
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from decimal import Decimal
from functools import partial
from itertools import islice
from random import Random, SystemRandom
from typing import Any, Final

from rankhands._base.errors import PokerError, shown
from rankhands._base.money import Amount, to_chips
from rankhands._base.parallel import Progress, check_run_options, in_order, thread_count
from rankhands._base.processes import processes
from rankhands._rules import Game, GameLike, check_seats, load_game, rules_of
from rankhands._rules.steps import Auction, DrawCards, UntilAllIn
from rankhands._simulate.counts import DealCounts
from rankhands._simulate.findings import Simulation, findings_of
from rankhands._simulate.policies import Decide, policy_of
from rankhands._table import Action, View
from rankhands._table.deal import play_of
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
) -> Simulation:
    """Play a game many times, and report what wins, how large pots and swings get, and whether a seat has an edge.

    Args:
        game: a name with any modifiers, the path of a TOML file, or a `Game`.
        seats: one table size or several; by default 2, 4 and 6, or the nearest that the game allows.
        deals: how many at each size: by default 1,000, or 250 where bots bid, draw or play a whole Rohr.
        policy: "bot", "call", "random", or a function of (view, rng) that returns an action.
        stack: what everyone starts every deal with; by default the buy-in, or 50 antes or big blinds if that is more.
        seed: gives one answer, whatever the cores or the executor.
        threads: how many cores to use, each with a process. A function as the policy runs in this one.
        executor: runs the work instead.
        progress: called with the deals done and the deals in all.
        options: game options, such as `match_cap="1.00"`.
    """
    check_run_options(seed=seed, threads=threads, executor=executor, progress=progress)
    played, way = load_game(game, **options), policy_of(policy)
    # Bots that bid or draw weigh every card, and a Rohr has many hands: each takes several times as long.
    slow = way.name == "bot" and any(map(rules_of(played).has, (Auction, DrawCards, UntilAllIn)))
    deals = _counted(deals, "deals") if deals is not None else _USUAL_SLOW_DEALS if slow else _USUAL_DEALS
    sizes = _table_sizes(played, seats)
    start = _stack(played, stack)
    for size in sizes:
        _table(played, size, start, 0).deal(played)
    seed = SystemRandom().getrandbits(48) if seed is None else operator.index(seed)

    step = way.deals_a_unit * (_LONGER_ON_AN_EXECUTOR if executor else 1)
    if rules_of(played).has(UntilAllIn):
        step = min(step, 10 * (_LONGER_ON_AN_EXECUTOR if executor else 1))
    units = ((size, range(first, min(first + step, deals))) for size in sizes for first in range(0, deals, step))
    cores = min(thread_count(threads), len(sizes) * deals // (step * _UNITS_A_PROCESS))
    tallies, done = {size: DealCounts(size) for size in sizes}, 0
    with ExitStack() as running:
        if executor is None and cores > 1 and isinstance(policy, str):
            executor = running.enter_context(processes(cores))
        work = partial(_play_unit, played, way.decide, start, seed)
        for tally in running.enter_context(closing(in_order(work, units, 1, executor))):
            tallies[len(tally.gains)].add(tally)
            done += tally.deals
            if progress:
                progress(done, deals * len(sizes))
    found = {size: findings_of(played, tally) for size, tally in tallies.items()}
    return Simulation(played.name, way.name, way.about, deals, start, seed, found)


def _counted(number: Any, what: str) -> int:
    if isinstance(number, bool) or not hasattr(number, "__index__") or not 1 <= number <= _MOST_DEALS:
        raise PokerError(f"{what} must be a whole number from 1 to 10**12, not {shown(number)}")
    return operator.index(number)


def _table_sizes(game: Game, seats: Any) -> list[int]:
    if seats is None:
        return sorted({min(max(size, game.min_seats), game.max_seats) for size in _USUAL_SEATS})
    several = isinstance(seats, Iterable) and not isinstance(seats, str | bytes)
    given: list[Any] = list(islice(seats, 10 * MOST_SEATS)) if several else [seats]
    if not given:
        raise PokerError("seats is empty: give one table size or more")
    for size in given:
        if isinstance(size, bool) or not hasattr(size, "__index__"):
            raise PokerError(f"seats must be whole numbers, not {shown(size)}")
        check_seats(game, size)
    return sorted(set(map(operator.index, given)))


def _stack(game: Game, stack: Amount | None) -> Decimal:
    if stack is not None and not to_chips(stack, game.chip, "the stack"):
        raise PokerError("the stack must be more than zero")
    usual = Table(["a", "b"], chip=game.chip, buy_in=stack).stacks["a"]
    return usual if stack is not None else max(usual, _BIG_BLINDS * max(game.ante, game.button_blind, *game.blinds))


def _table(game: Game, seats: int, stack: Decimal, seed: int) -> Table:
    return Table([f"seat {seat}" for seat in range(1, seats + 1)], seed, chip=game.chip, buy_in=stack)


def _play_unit(game: Game, decide: Decide, stack: Decimal, seed: int, unit: tuple[int, range]) -> DealCounts:
    """Every deal starts from equal stacks, so that deals are independent and the error bars hold."""
    seats, numbers = unit
    tally = DealCounts(seats)
    for number in numbers:
        rng = Random(f"{seed:x} {seats} {number}")
        deal = _table(game, seats, stack, int(rng.random() * 2**53)).deal(game)
        while not deal.over:
            deal.act(decide(deal.view(deal.to_act), rng))
        play = play_of(deal)
        chips = zip(play.stacks, play.setup.stacks, play.bought, strict=True)
        last_out = next((entry.kind for entry in reversed(play.history) if entry.kind in ("fold", "beaten")), None)
        net = [after - before - bought for after, before, bought in chips]
        tally.count(deal.showdowns, net, outlasted=last_out == "beaten")
    return tally
