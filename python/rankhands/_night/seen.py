"""What one viewer is shown of a deal, and which turns are private."""

from rankhands._rules import rules_of
from rankhands._rules.steps import Bet
from rankhands._table import Deal, Event, View
from rankhands._table.verbs import VERBS


def view_of(deal: Deal, viewer: str | None) -> View:
    """Anybody who was not dealt in gets what everybody may know."""
    return deal.view(viewer if viewer in deal.players else None)


def seen(deal: Deal, viewer: str | None, start: int = 0) -> list[Event]:
    """The deal's events from number `start`, as this viewer sees them.

    A player who folds looks at their forehead card, which the others have seen. That is one more event, for that
    player and for those who were not dealt in.
    """
    viewer = viewer if viewer in deal.players else None
    looks, shown = rules_of(deal.game).folder_looks, []
    up: dict[str | None, tuple[str, ...]] = {}
    with_a_forehead_card: set[str | None] = set()
    for number, event in enumerate(deal.events):
        kind, player = event.kind, event.player
        if kind == "hand":
            up, with_a_forehead_card = {}, set()
        elif kind in ("up", "forehead", "take", "turn"):
            up[player] = up.get(player, ()) + event.cards
            with_a_forehead_card |= {player} if kind == "forehead" else set()
        elif kind == "replace" and event.seen_by is None:
            place = up[player].index(event.cards[0])
            up[player] = up[player][:place] + up[player][place + 1 :]
        if number >= start:
            shown.append(event.as_seen_by(viewer))
            if kind == "fold" and looks and player in with_a_forehead_card and viewer in (None, player):
                shown.append(Event("show", player, cards=up[player]))
    return shown


def is_private(view: View, public: View) -> bool:
    """Whether others must not watch this player's turn."""
    return view.cards != public.cards or view.simultaneous or rules_of(view.game).losers_match


def moves_are_public(view: View) -> bool:
    """Bets and bids hang on the chips alone. Other moves name private cards, or tell what a hand is worth."""
    needs_a_hand = any(isinstance(step, Bet) and step.needs for step in rules_of(view.game).steps)
    if needs_a_hand and all(event.kind != "bet" for event in view.history):
        return False
    return any(VERBS[choice.kind].is_public for choice in view.legal)
