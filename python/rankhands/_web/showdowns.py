"""A showdown as a browser is sent it: each player's five for each part, and where each pot went."""

from collections.abc import Iterator

from rankhands._base.ids import TEXTS, ids_of
from rankhands._showdown import Judge, Position, Showdown, workings_of
from rankhands._showdown.shown import shown_for


def showdown_data(showdown: Showdown) -> dict[str, object]:
    """It has only cards that the showdown turned up."""
    position = workings_of(showdown)[0].for_main_pot()
    hands = [
        {"player": name, "parts": list(_parts(showdown, position, position.names.index(name)))}
        for name in showdown.hands
    ]
    payouts = {name: f"{amount:f}" for name, amount in showdown.payouts.items() if amount}
    return {"winners": showdown.winners, "lines": str(showdown).splitlines(), "payouts": payouts, "hands": hands}


def _parts(showdown: Showdown, position: Position, seat: int) -> Iterator[dict[str, object]]:
    name, contests = position.names[seat], len(position.rules.contests)
    paid = [each for each in workings_of(showdown)[1].pots if any(each.won)] or workings_of(showdown)[1].pots
    won = {(cut.run, cut.part) for pot in paid for cut in pot.cuts if seat in cut.seats and cut.why != "unopposed"}
    for place, (part, words) in enumerate(showdown.hands[name].items()):
        run, contest = divmod(place, contests)
        in_run = position.in_run(run)
        wild = {TEXTS[card] for card in ids_of(Judge.of(in_run).wilds(seat).marked)}
        cards = [{"card": card, "down": False, "wild": card in wild} for card in shown_for(in_run, seat, contest).cards]
        yield {"part": part, "words": words, "cards": cards, "wins": (run, contest) in won}
