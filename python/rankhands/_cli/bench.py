"""`rank-hands bench`: how fast this machine ranks hands."""

import os
from typing import Annotated

from rankhands._base.errors import unknown_name
from rankhands._cli.common import JsonFlag, WildOption, print_columns, print_json, progress_bar
from rankhands._cli.completion import kernel_names, ranking_names
from rankhands._cli.machine import cpu_name
from rankhands._cli.parameters import Flag
from rankhands._hands import RANKINGS, Ranking, kernel, kernels, read_rule


def command(
    only_kernel: Annotated[
        str | None, Flag("--kernel", help="Time only this kernel.", metavar="NAME", autocompletion=kernel_names)
    ] = None,
    ranking: Annotated[
        str | None,
        Flag("--ranking", help="Time only this ranking.", metavar="NAME", autocompletion=ranking_names),
    ] = None,
    wild: WildOption = None,
    cards: Annotated[int, Flag("--cards", min=1, max=52, help="Cards in a hand.")] = 7,
    hands: Annotated[int, Flag("--hands", min=1, max=100_000_000, help="Hands in a batch.")] = 1 << 18,
    seconds: Annotated[float, Flag("--seconds", min=0, max=60, help="Time spent on each figure.")] = 0.04,
    as_json: JsonFlag = False,
) -> None:
    """Time each kernel and ranking on random hands, on one thread, with every row checked."""
    from rankhands._cli.rates import measure

    names, rules = _kernels(only_kernel), _rules(ranking, wild, cards)
    rates = []
    with progress_bar("timing") as progress:
        for rate in measure(names, rules, hands, cards, seconds):
            rates.append(rate)
            if progress:
                progress(len(rates), len(names) * len(rules))
    if as_json:
        print_json({"cpu": cpu_name(), "cards": cards, "hands": hands, "rates": [rate._asdict() for rate in rates]})
        return
    print(f"{cpu_name()}: millions of {cards}-card hands a second, in batches of {hands:,}, on one thread")
    rows = [
        (
            rate.kernel,
            rate.ranking,
            rate.wild or "-",
            f"{rate.masks / 1e6:.1f}",
            f"{rate.ids / 1e6:.1f}",
            rate.signature,
        )
        for rate in rates
    ]
    print_columns([("kernel", "ranking", "wild", "masks", "ids", "signature"), *rows], right=(3, 4))


def _kernels(name: str | None) -> list[str]:
    if name is None:
        return [kernels()[kernel.current()]] if os.environ.get("RANKHANDS_KERNEL") else kernels()
    if name.lower() not in kernels():
        raise unknown_name("kernel", name, kernels())
    return [name.lower()]


def _rules(name: str | None, wild: str | None, cards: int) -> list[tuple[Ranking, str | None]]:
    """Each ranking with the wilds asked for; or else natural, and with one rank wild."""
    if name is None:
        rankings = [each for each in RANKINGS.values() if each.deck.bit_count() >= cards and (each.wilds or not wild)]
    else:
        rankings = [read_rule(name, wild)[0]]
    rules: list[tuple[Ranking, str | None]] = []
    for ranking in rankings:
        rules.append((ranking, wild))
        if ranking.wilds and not wild:
            rules.append((ranking, "sixes" if ranking.name.startswith("short-deck") else "deuces"))
    return rules
