"""The findings of one game or several at one table size, lined up by name, for a table or a picture."""

from collections.abc import Iterable, Sequence
from math import hypot
from typing import TypeAlias

from rankhands._simulate.findings import Z95, Estimate, Findings, Spread

Rates: TypeAlias = dict[str, list[Estimate | None]]
"""By name, an estimate for each game, or None for a game in which it has no meaning."""


def rate_groups(tables: Sequence[Findings]) -> dict[str, Rates]:
    """All the rates, under their headings."""
    return {**winning_hands(tables), "Pots that were": pot_rates(tables), "Deals in which": deal_rates(tables)}


def winning_hands(tables: Sequence[Findings]) -> dict[str, Rates]:
    """Under a heading for each part of the pot that anybody won. Parts of the same name are set side by side."""
    parts = dict.fromkeys(part for each in tables for part, hands in each.winning_hands.items() if hands)
    found = {}
    for part in parts:
        names = _merged(list(each.winning_hands.get(part, ())) for each in tables)
        heading = "Best hand" if len(parts) == 1 else f"Best hand for {part}"
        found[heading] = {name: [_how_often(each, part, name) for each in tables] for name in names}
    return found


def pot_rates(tables: Sequence[Findings]) -> Rates:
    """What happens to pots."""
    rates: Rates = {
        "contested": [each.contested for each in tables],
        "split": [each.split for each in tables],
        "carried, all or part": [each.carried for each in tables],
    }
    if any(each.stayed.value for each in tables):
        rates["carried whole"] = [each.stayed for each in tables]
    return rates


def deal_rates(tables: Sequence[Findings]) -> Rates:
    """What happens to stacks."""
    return {
        "somebody went all in": [each.all_in for each in tables],
        "somebody went broke": [each.broke for each in tables],
    }


def spreads(tables: Sequence[Findings]) -> dict[str, list[Spread | None]]:
    """How large things get in one deal."""
    found: dict[str, list[Spread | None]] = {
        "largest pot": [each.pot for each in tables],
        "largest swing": [each.swing for each in tables],
    }
    if any(each.hands for each in tables):
        found["hands"] = [each.hands for each in tables]
    return found


def differs(one: Estimate, other: Estimate) -> bool:
    """Whether chance would part them so far less than one time in twenty. Shared shuffles only make that rarer."""
    if one.stderr is None or other.stderr is None:
        return False
    return abs(one.value - other.value) > Z95 * hypot(one.stderr, other.stderr)


def _how_often(findings: Findings, part: str, hand: str) -> Estimate | None:
    """A hand that never won is still in doubt by about one showdown's worth."""
    if part not in findings.winning_hands or not findings.showdowns:
        return None
    return findings.winning_hands[part].get(hand, Estimate(0.0, 1 / findings.showdowns))


def _merged(orders: Iterable[list[str]]) -> list[str]:
    """All the names, each new one just before the next that is known: `a c` and `b c d` give `a b c d`."""
    merged: list[str] = []
    for names in orders:
        place = len(merged)
        for name in reversed(names):
            if name in merged:
                place = merged.index(name)
            else:
                merged.insert(place, name)
    return merged
