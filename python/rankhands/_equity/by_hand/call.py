"""`rankhands.equity_by_hand`."""

import re
from collections.abc import Sequence
from concurrent.futures import Executor
from numbers import Integral
from typing import Final

import numpy as np

from rankhands._base.errors import PokerError
from rankhands._base.ids import TEXTS
from rankhands._base.parallel import Progress, Runner, check_run_options
from rankhands._cards import HandLike
from rankhands._equity.by_hand import by_rows, swept
from rankhands._equity.by_hand.figures import hands_of
from rankhands._equity.by_hand.study import OddsByHand
from rankhands._equity.effort import read_effort
from rankhands._equity.players import PlayerLike, read_spot
from rankhands._rules import GameLike, load_game

_ANY_HAND: Final = re.compile(r"^(\s*\(?\s*)(?:random|\*|(?:\?\?\s*)+|$)(?=\s*(\)|$))", re.IGNORECASE)
"""`random`, `?? ??` or the start of `(random) 7c`. To `equity` those are unknown cards, but here they are listed."""
_LISTED: Final = "random:1"
"""With a weight, it is read as a range."""


def equity_by_hand(
    hands: PlayerLike,
    rivals: PlayerLike | Sequence[PlayerLike] = "random",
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
) -> OddsByHand:
    """The equity of each hand of a range, and of the range as a whole.

    Args:
        hands: a range, "random" for every hand, or one hand.
        rivals: a player as `equity` takes one, or a list of players.
        game: a name with any modifiers, the path of a TOML file, or a `Game`.
        board: the shared cards so far.
        dead: cards that are out of the deck.
        exact: whether to count every deal. By default that is done if it is quick.
        samples: how many random deals each hand gets.
        seed: repeats the random deals, on any threads or executor.
        threads: how many threads to use at most; by default, one for each core.
        executor: a `concurrent.futures.Executor` to do the work on.
        progress: called with the work done and the work in all.
        max_error: samples each hand until its standard error is no more than this.
        follows: as in `equity`.
        options: game options, such as `jokers=2`.
    """
    check_run_options(exact, samples, seed, threads, executor, progress)
    effort = read_effort(exact, samples, seed, max_error, options)
    players = [_ANY_HAND.sub(rf"\1{_LISTED}", hands) if isinstance(hands, str) else hands, *_listed(rivals)]
    shared, out = "" if board is None else board, "" if dead is None else dead
    chosen = load_game(game, **options)
    try:
        spot = read_spot(chosen, players, shared, out, follows)
    except PokerError as error:
        error.args = (str(error).replace(repr(_LISTED), repr("random")),)
        raise
    sweep, runner = swept.sweep_for(spot, effort), Runner(threads, executor, progress)
    found = swept.figures(sweep, runner) if sweep else by_rows.figures(spot, effort, runner)

    texts, weights = hands_of(spot)
    kept = np.flatnonzero(~np.isnan(found.equity))
    notes = [note.replace(_LISTED, "random") for note in spot.notes]
    if len(kept) < len(texts):
        notes.append(f"Left out, as they leave a rival no hand: {len(texts) - len(kept):,} of {len(texts):,} hands.")
        texts = [texts[number] for number in kept.tolist()]
    return OddsByHand(
        game=spot.game.name,
        hands=texts,
        weights=weights[kept],
        equity=found.equity[kept],
        stderr=found.stderr[kept],
        overall=found.overall,
        overall_stderr=found.overall_stderr,
        by_next_card={TEXTS[card]: share for card, share in reversed(found.by_next_card.items())},
        exact=found.exact,
        seed=None if found.exact else effort.seed,
        notes=notes,
        _spot=spot,
        _threads=threads,
        _counts=None if found.histograms is None else found.histograms[kept],
    )


def _listed(rivals: PlayerLike | Sequence[PlayerLike]) -> list[PlayerLike]:
    """A list is several rivals, unless it is the ids of one hand."""
    if isinstance(rivals, list | tuple) and not any(isinstance(rival, Integral) for rival in rivals):
        return list(rivals)
    return [rivals]  # type: ignore[list-item]
