"""`rankhands.equity`."""

from concurrent.futures import Executor

from rankhands._base.parallel import Progress, Runner, check_run_options
from rankhands._cards import HandLike
from rankhands._equity.effort import read_effort, solve
from rankhands._equity.known_hands import known_odds
from rankhands._equity.odds import Odds, odds_from
from rankhands._equity.players import PlayersLike, read_spot
from rankhands._rules import GameLike, load_game


def equity(
    players: PlayersLike,
    game: GameLike = "holdem",
    board: HandLike | None = "",
    dead: HandLike | None = "",
    exact: bool | None = None,
    samples: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    *,
    max_error: float | None = None,
    follows: str | int | None = None,
    **options: object,
) -> Odds:
    """Each player's mean share of the pot, when the unknown cards are dealt at random and nobody folds.

    A player is a hand, part of one, "random" or a range. With `exact=None` every deal is counted if that is quick,
    or if there are no more than `samples`; otherwise deals are sampled, until `max_error` is reached if it is given.
    `progress(done, total)` is called as the work goes on. `follows` states the rank that follows the queen so far, or
    "none". Other keywords are options of the game.
    """
    check_run_options(exact, samples, seed, threads, executor, progress)
    effort = read_effort(exact, samples, seed, max_error, options)
    chosen, board, dead = load_game(game, **options), "" if board is None else board, "" if dead is None else dead
    runner = Runner(threads, executor, progress)
    if progress is None and follows is None and (odds := known_odds(chosen, players, board, dead, effort, runner)):
        return odds
    spot = read_spot(chosen, players, board, dead, follows)
    return odds_from(spot, *solve(spot, effort, runner), effort.seed)
