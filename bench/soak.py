"""Plays random games of every kind under the referee of the tests: `python -m bench.soak --games 1000000`.

After every action chips are conserved and no stack is negative. No card is dealt twice, every game ends, no view or
event holds a card that its player may not know, and a replay from the recorded cards gives the same stacks.
"""

import argparse
import sys
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.table.referee import every_game, play_random_game

BATCH = 1000
"""Each batch has its own modifiers and options for each game."""


def play_batch(numbers: range) -> tuple[int, list[str]]:
    """The number of actions, and a report of each game that failed."""
    names, actions, failures = list(every_game()), 0, []
    for number in numbers:
        arguments = names[number % len(names)], number // BATCH, number
        try:
            actions += len(play_random_game(*arguments).actions)
        except Exception:
            failures.append(f"play_random_game{arguments}\n{traceback.format_exc()}")
    return actions, failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--first", type=int, default=0, help="the number, and so the seed, of the first game")
    parser.add_argument("--processes", type=int, help="one for each core by default")
    args = parser.parse_args()
    numbers = range(args.first, args.first + args.games)
    batches = [numbers[start : start + BATCH] for start in range(0, args.games, BATCH)]
    began, games, actions, failed = time.monotonic(), 0, 0, 0
    with ProcessPoolExecutor(args.processes) as pool:
        for batch, (count, failures) in zip(batches, pool.map(play_batch, batches), strict=True):
            games, actions, failed = games + len(batch), actions + count, failed + len(failures)
            for failure in failures:
                print(failure)
            if games % (20 * BATCH) == 0 or games == args.games:
                seconds = time.monotonic() - began
                print(f"{games:,} games, {actions:,} actions, {failed} failed, {seconds:.0f} s", flush=True)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
