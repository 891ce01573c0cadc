"""`rank-hands frequencies N`: how often each kind of hand is dealt."""

from typing import Annotated

from rankhands._base.errors import CardError
from rankhands._base.ids import JOKER_IDS
from rankhands._cards import read_cards
from rankhands._cli.cluster import SchedulerOption, executor_at
from rankhands._cli.common import (
    DeadOption,
    JsonFlag,
    RankingOption,
    ThreadsOption,
    WildOption,
    bar,
    print_columns,
    print_json,
    progress_bar,
)
from rankhands._cli.parameters import Argument, Flag
from rankhands._cli.wilds import print_wilds
from rankhands._frequencies import Frequencies, frequencies
from rankhands._hands import read_rule

_BAR_WIDTH = 20


def command(
    cards: Annotated[
        int, Argument(help="Cards in the hand, 1 to 26, held ones included.", metavar="N", show_default=False)
    ],
    wild: WildOption = None,
    ranking: RankingOption = "high",
    jokers: Annotated[int, Flag("--jokers", help="Jokers in the deck, up to two.")] = 0,
    holding: Annotated[
        str, Flag("--holding", help="Cards that every hand has.", metavar="CARDS", show_default=False)
    ] = "",
    dead: DeadOption = "",
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Count exactly how often each kind of hand is dealt."""
    with executor_at(scheduler) as executor, progress_bar("Counting") as progress:
        table = frequencies(
            cards, ranking, wild, jokers, holding, dead, threads=threads, executor=executor, progress=progress
        )
    if as_json:
        print_json(table.as_dict())
        return
    _print_table(table)

    found, wild_cards = read_rule(ranking, wild)
    print_wilds(wild_cards)
    upsets = [] if found.low else _upsets(table)
    if not upsets:
        return
    if wild_cards or jokers:
        anyway = _natural_upsets(cards, ranking, holding, dead)
        notes = _sentences("The wilds make", "", [upset for upset in upsets if upset not in anyway])
        notes += _sentences("Even without wilds,", "is ", [upset for upset in upsets if upset in anyway])
    else:
        notes = _sentences("Here", "is ", upsets)
    print("", *notes, sep="\n")


def _print_table(table: Frequencies) -> None:
    most = max(table.counts.values())
    rows = [
        (name, f"{count:,}", _percent(count, table.total), _odds(count, table.total), bar(count / most, _BAR_WIDTH))
        for name, count in reversed(table.counts.items())
    ]
    print_columns([("hand", "count", "share", "odds", ""), *rows], right=(1, 2, 3))
    print(f"{table.total:,} hand{'s' * (table.total > 1)}, {table.distinct:,} distinct")


def _percent(count: int, total: int) -> str:
    """Never rounded to none or to all."""
    text = f"{count / total:.4%}"
    if count and text == "0.0000%":
        return "<0.0001%"
    return ">99.9999%" if count < total and text == "100.0000%" else text


def _odds(count: int, total: int) -> str:
    if count in (0, total):
        return "always" if count else "never"
    return f"1 in {total / count:,.{2 if total < 10 * count else 1 if total < 100 * count else 0}f}"


def _upsets(table: Frequencies) -> list[tuple[str, str]]:
    """Each category with each lower one that can be dealt but is rarer, best first."""
    dealt = [(name, count) for name, count in reversed(table.counts.items()) if count]
    return [(name, lower) for i, (name, count) in enumerate(dealt) for lower, fewer in dealt[i + 1 :] if fewer < count]


def _natural_upsets(cards: int, ranking: str, holding: str, dead: str) -> list[tuple[str, str]]:
    """The upsets of the same deal with no wild cards and no jokers."""
    held, gone = ([card for card in read_cards(text).ids if card not in JOKER_IDS] for text in (holding, dead))
    try:
        return _upsets(frequencies(cards, ranking, holding=held, dead=gone, threads=1))
    except CardError:  # Without its jokers the deck is too small.
        return []


def _sentences(opening: str, verb: str, upsets: list[tuple[str, str]]) -> list[str]:
    """One for each higher category, with all that it outnumbers."""
    sentences = []
    for name in dict(upsets):
        *others, last = (lower for higher, lower in upsets if higher == name)
        rarer = f"{', '.join(others)} and {last}" if others else last
        sentences.append(f"{opening} {name} {verb}more common than {rarer}.")
    return sentences
