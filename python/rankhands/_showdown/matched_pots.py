"""Showdowns of guts, Rohr and rollercoaster, where losers match the pot or pay the winner."""

from collections.abc import Mapping, Sequence

from rankhands._base.money import to_chips
from rankhands._rules import Game, rules_of
from rankhands._showdown.pots import Layer, Settlement, left_standing, settle
from rankhands._showdown.strength import Strength
from rankhands._showdown.winners import divide


def match_round(
    game: Game, pot: int, stayed_in: Sequence[int], strengths: Mapping[int, Strength], stacks: Mapping[int, int]
) -> Settlement:
    """One in-or-out round: who takes the pot, and who matches it.

    `stacks` has every seat that was dealt in. For rollercoaster, `game` is `at_cards(game, cards so far)`.
    """
    layer = Layer(pot, tuple(stayed_in))
    settlement = settle(game, [layer], strengths) if stayed_in else left_standing(layer)
    best = {seat for cut in settlement.pots[0].cuts for seat in cut.seats}
    at_risk = stacks if game.punishment and len(stayed_in) <= 1 else stayed_in
    due = pot if game.match_cap is None else min(pot, to_chips(game.match_cap, game.chip, "match-cap"))
    return settlement._replace(matches={seat: min(due, stacks[seat]) for seat in at_risk if seat not in best})


def all_in_round(game: Game, pot: int, strengths: Mapping[int, Strength], stacks: Mapping[int, int]) -> Settlement:
    """The last hand of Rohr. `stacks` has just the seats that declared all in, before the pot is taken."""
    seats = tuple(sorted(stacks))
    winners = divide(rules_of(game), seats, strengths)[0].seats
    most = max(stacks[seat] for seat in winners)
    forfeits = {seat: min(stacks[seat], most) for seat in seats if seat not in winners}
    pots, taken = [Layer(pot, seats)], 0
    for level in sorted({stacks[seat] for seat in winners}):
        reached = sum(min(chips, level) for chips in forfeits.values())
        if reached > taken:
            pots.append(Layer(reached - taken, tuple(s for s in seats if s in forfeits or stacks[s] >= level)))
        taken = reached
    return settle(game, pots, strengths)._replace(forfeits=forfeits)
