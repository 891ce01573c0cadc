"""No peek at the showdown: the main pot goes to the best turned cards, and side pots to the best of all seven."""

from collections.abc import Sequence

from rankhands._base.errors import CardError
from rankhands._rules import shape_at
from rankhands._showdown.pots import Layer, Settlement, divide, settle
from rankhands._showdown.reasons import Scene
from rankhands._showdown.strength import Holding, judge
from rankhands._showdown.validator import label_of


def settle_turned(scene: Scene, turned: Sequence[Holding], pots: Sequence[Layer]) -> tuple[Scene, Settlement]:
    """The settlement, and the scene as it was judged. `scene.holdings` has only the cards that are known."""
    game, live, size = scene.game, tuple(scene.live), shape_at(scene.game, len(scene.names)).own
    whole, showing = judge(game, scene.holdings, live), judge(game, turned, live)
    unknown = [seat for seat in live if len(scene.holdings[seat].down) < size]
    leaders = divide(game, live, showing)[0].seats
    behind = [seat for seat in live if seat not in leaders and len(turned[seat].down) < size]
    if behind and (unknown or game.harem):
        raise CardError(
            f"{label_of(scene.names[behind[0]])} is behind with cards left to turn (in parentheses),"
            f" so this hand of {game.name} is not over"
        )
    if behind:
        # With every card known and no queen to fear, turning the rest can only find the best of all seven.
        return scene._replace(turned=None), settle(game, pots, whole)
    for seat in unknown:
        if any(seat in pot.seats and len(pot.seats) > 1 for pot in pots[1:]):
            raise CardError(f"{label_of(scene.names[seat])} has an unknown card (??), but a side pot needs it")
    return scene, settle(game, pots, whole, showing)
