"""`rank-hands simulate GAME...`: a game inventor's questions, answered by playing it many times."""

import re
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rankhands._base.errors import PokerError, printable, shown
from rankhands._cli.cluster import SchedulerOption, executor_at
from rankhands._cli.common import (
    JsonFlag,
    SeedOption,
    SetOption,
    ThreadsOption,
    bar,
    print_columns,
    print_json,
    progress_bar,
    read_settings,
)
from rankhands._cli.completion import game_names
from rankhands._cli.parameters import Argument, Flag

if TYPE_CHECKING:
    from rankhands._rules import Game
    from rankhands._simulate.findings import Estimate, Findings, Simulation, Spread

_BAR_WIDTH = 24


def command(
    games: Annotated[
        list[str],
        Argument(
            help="A game with any +modifiers, or a TOML file. Give several to compare them.",
            metavar="GAME...",
            autocompletion=game_names,
        ),
    ],
    seats: Annotated[
        list[str] | None,
        Flag("--seats", help="Table sizes: 6, 3-8, 2,6,9 or all. 2, 4 and 6 by default.", metavar="SIZES"),
    ] = None,
    deals: Annotated[int | None, Flag("--deals", help="Deals at each table size; usually 1,000.")] = None,
    policy: Annotated[str, Flag("--policy", help="How everyone plays: bot, call or random.", metavar="NAME")] = "bot",
    stack: Annotated[str | None, Flag("--stack", help="What everyone starts each deal with.", metavar="AMOUNT")] = None,
    plot: Annotated[
        Path | None, Flag("--plot", help="Draw the report too: .png, .svg or .pdf.", metavar="FILE")
    ] = None,
    settings: SetOption = None,
    seed: SeedOption = None,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Play a game many times: what wins, how large pots get, and whether a seat has an edge."""
    from rankhands._base.output import writing
    from rankhands._base.pictures import picture_kind, save_figure
    from rankhands._rules import load_game
    from rankhands._simulate import simulate
    from rankhands._simulate.plot import figure_of

    options = read_settings(settings)
    rules = tuple(load_game(game, **options) for game in games)
    sizes = [size for typed in seats for size in _sizes(typed, rules)] if seats else None
    picture = picture_kind(plot) if plot else ""
    with writing(plot) if plot else nullcontext() as file:
        with executor_at(scheduler) as executor, progress_bar("Dealing") as progress:
            found = simulate(
                rules,
                sizes,
                deals,
                policy=policy,
                stack=stack,
                seed=seed,
                threads=threads,
                executor=executor,
                progress=progress,
            )
        # A game's own name leaves out its options, which may be all that two variants differ in.
        names = games if len(games) > 1 else [found[0].game]
        if file:
            save_figure(figure_of(names, found), file, picture)
    if as_json:
        print_json(found[0].as_dict() if len(found) == 1 else {"variants": [each.as_dict() for each in found]})
        return
    first = found[0]
    played = f"{first.deals:,} deal{'s' * (first.deals > 1)}"
    title = printable(" against ".join(names))
    print(f"{title}: {played} at each table size, from stacks of {first.stack:f}; seed {first.seed}")
    print(f"Policy {first.policy}: {max((each.policy_about for each in found), key=len)}.")
    print("Error bars and ranges hold the true figure 95 times in 100.")
    if len(found) == 1:
        _print_report(first, rules[0])
    else:
        _print_variants(names, found)


def _print_report(found: "Simulation", rules: "Game") -> None:
    for findings in found.by_seats.values():
        print(f"\n== {findings.seats} seats ==")
        _print_winners(findings, rules)
        _print_pots(findings)
        _print_edges(findings, found.deals, rules.chip)
    if len(found.by_seats) > 1:
        print("\n== Side by side ==")
        _print_side_by_side(list(found.by_seats.values()))


def _print_variants(names: Sequence[str], found: "Sequence[Simulation]") -> None:
    from rankhands._simulate.variants import differs, rate_groups, spreads

    def rate_cells(rate: "Estimate | None", first: "Estimate | None") -> list[str]:
        if rate is None:
            return ["-", ""]
        return [f"{rate.value:.1%}", _error_bar(rate, ".1%") + " *" * bool(first and differs(rate, first))]

    print(f"A * marks a rate that differs from that of {printable(names[0])} by more than chance.")
    for seats in found[0].by_seats:
        tables = [each.by_seats[seats] for each in found]
        rows = [[f"== {seats} seats ==", *(cell for name in names for cell in (name, ""))]]
        for title, rates in rate_groups(tables).items():
            rows.append([title, *["", ""] * len(names)])
            rows += [
                [f"  {name}", *(cell for rate in each for cell in rate_cells(rate, each[0]))]
                for name, each in rates.items()
            ]
        rows.append(["In one deal", *["", ""] * len(names)])
        for name, sizes in spreads(tables).items():
            cells = [[*_spread_cells(size), ""] if size else ["-", ""] * 3 for size in sizes]
            for place, what in enumerate(("median", "99th percentile", "worst")):
                rows.append([f"  {name}, {what}", *(cell for each in cells for cell in each[2 * place :][:2])])
        rows.append(["Edge in seat", *(cell for each in tables for cell in (_seats_with_edge(each), ""))])
        print()
        print_columns(rows, right=range(1, 2 * len(names), 2))


def _seats_with_edge(findings: "Findings") -> str:
    return ",".join(map(str, findings.seats_with_edge)) or "-"


def _sizes(typed: str, games: "Sequence[Game]") -> Iterator[int]:
    from rankhands._simulate.trials import shared_sizes

    for part in typed.split(","):
        if part.strip().lower() == "all":
            yield from shared_sizes(games)
            continue
        span = re.fullmatch(r"\s*(\d{1,3})\s*(?:-\s*(\d{1,3})\s*)?", part)
        if not span or int(span[2] or span[1]) < int(span[1]):
            raise PokerError(f"--seats {shown(typed)} is not a table size: write 6, 3-8, 2,6,9 or all")
        yield from range(int(span[1]), int(span[2] or span[1]) + 1)


def _error_bar(estimate: "Estimate", form: str) -> str:
    from rankhands._simulate.findings import Z95

    sign = "±" if bar(1, 1) != "#" else "+/-"
    return "" if estimate.stderr is None else f"{sign} {Z95 * estimate.stderr:{form}}"


def _rate_row(name: str, rate: "Estimate", longest: float = 1) -> list[str]:
    return [f"  {name}", f"{rate.value:.1%}", _error_bar(rate, ".1%"), bar(rate.value / longest, _BAR_WIDTH)]


def _print_side_by_side(tables: "list[Findings]") -> None:
    rows = [
        [
            "seats",
            "usual best hand",
            "split",
            "carried",
            "broke",
            "median pot",
            "99% pot",
            "worst swing",
            "edge in seat",
        ]
    ]
    for each in tables:
        hands = next(iter(each.winning_hands.values()))
        usual = max(hands.items(), key=lambda hand: hand[1].value)[0] if hands else "-"
        rates = [f"{rate.value:.1%}" for rate in (each.split, each.carried, each.broke) if rate]
        sizes = [f"{size:f}" for size in (each.pot.median, each.pot.p99, each.swing.worst)]
        rows.append([str(each.seats), usual, *rates, *sizes, _seats_with_edge(each)])
    print_columns(rows, right=[0, 2, 3, 4, 5, 6, 7])


def _print_winners(findings: "Findings", game: "Game") -> None:
    from rankhands._rules import Inversion, rules_of

    if not findings.showdowns:
        print("No pot came to a showdown.")
    for part, hands in findings.winning_hands.items():
        if not hands:
            continue
        usual = max(hands, key=lambda name: hands[name].value)
        what = "The best hand, which loses," if rules_of(game).has(Inversion) else "The winning hand"
        parts = len(findings.winning_hands)
        half = f" for the {printable(part)} {'half' if parts == 2 else 'part'}" if parts > 1 else ""
        print(f"{what}{half} in {findings.showdowns:,} showdowns; most often {usual}")
        print_columns((_rate_row(name, rate, hands[usual].value) for name, rate in hands.items()), right=[1])


def _print_pots(findings: "Findings") -> None:
    from rankhands._simulate.variants import deal_rates, pot_rates, spreads

    print(f"Of {findings.pots:,} pots")
    print_columns((_rate_row(name, rate) for name, (rate,) in pot_rates([findings]).items() if rate), right=[1])
    print("Deals in which")
    print_columns((_rate_row(name, rate) for name, (rate,) in deal_rates([findings]).items() if rate), right=[1])
    rows = [[f"  {name}", *_spread_cells(spread)] for name, (spread,) in spreads([findings]).items() if spread]
    print_columns([["In one deal", "median", "", "99th percentile", "", "worst"], *rows], right=[1, 3, 5])


def _spread_cells(spread: "Spread") -> list[str]:
    def cells(middle: Decimal | int, ends: tuple[Decimal | int, Decimal | int]) -> list[str]:
        return [f"{Decimal(middle):f}", f"({Decimal(ends[0]):f} to {Decimal(ends[1]):f})"]

    worst = f"{Decimal(spread.worst):f}"
    return [*cells(spread.median, spread.median_interval), *cells(spread.p99, spread.p99_interval), worst]


def _print_edges(findings: "Findings", deals: int, chip: Decimal) -> None:
    from rankhands._simulate.findings import FEWEST_FOR_A_VERDICT

    print("Won a deal, by seat from the dealer's left")
    places = max(2, 1 - int(chip.as_tuple().exponent))
    # On this scale, what is only chance stays short.
    longest, rows = max(max(abs(edge.value), 8 * (edge.stderr or 0)) for edge in findings.edges) or 1, []
    for seat, edge in enumerate(findings.edges, 1):
        name = f"  seat {seat}" + " (dealer)" * (seat == findings.seats)
        length = abs(edge.value) / longest
        losing = bar(round(length * _BAR_WIDTH / 2) / (_BAR_WIDTH / 2), _BAR_WIDTH // 2) * (edge.value < 0)
        chart = f"{losing:>{_BAR_WIDTH // 2}}|{bar(length, _BAR_WIDTH // 2) * (edge.value > 0)}"
        rows.append([name, f"{edge.value:+.{places}f}", _error_bar(edge, f".{places}f"), chart])
    print_columns(rows, right=[1])
    clear = [f"seat {s} {'wins' if findings.edges[s - 1].value > 0 else 'loses'}" for s in findings.seats_with_edge]
    if deals < FEWEST_FOR_A_VERDICT:
        print(f"It takes {FEWEST_FOR_A_VERDICT} deals or more to say whether a seat has an edge.")
    else:
        print(f"Beyond chance: {', '.join(clear)}." if clear else "No seat has an edge that chance does not explain.")
