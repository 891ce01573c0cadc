"""`rankhands.equity`."""

from concurrent.futures import Executor

from rankhands._base.parallel import Progress, Runner, check_run_options
from rankhands._cards import HandLike
from rankhands._equity.effort import read_effort, solve
from rankhands._equity.known_hands import known_odds
from rankhands._equity.odds import Odds, odds_from
from rankhands._equity.players import PlayersLike, spots_by_run
from rankhands._equity.runs import odds_over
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
    "none". With the option `runs`, the board may have several, as for `showdown`.
    Other keywords are options of the game.
    """
    check_run_options(exact, samples, seed, threads, executor, progress)
    effort = read_effort(exact, samples, seed, max_error, options)
    chosen, board, dead = load_game(game, **options), "" if board is None else board, "" if dead is None else dead
    runner = Runner(threads, executor, progress)
    is_plain = progress is None and follows is None and chosen.runs == 1
    if is_plain and (odds := known_odds(chosen, players, board, dead, effort, runner)):
        return odds
    spot, *later = spots_by_run(chosen, players, board, dead, follows)
    if later:
        return odds_over([spot, *later], effort, runner)
    return odds_from(spot, *solve(spot, effort, runner), effort.seed)
