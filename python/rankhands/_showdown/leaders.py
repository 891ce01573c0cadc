"""Who is ahead in no peek."""

from rankhands._showdown.position import Position
from rankhands._showdown.strength import judge


def leaders_of(position: Position) -> list[int]:
    """The live seats that are best in the first contest, as the main pot sees the cards. A trump beats any hand."""
    if len(position.live) < 2:
        return list(position.live)
    ranks = {seat: (each.trump, each.scores[0]) for seat, each in judge(position.for_main_pot()).items()}
    best = max(ranks.values())
    return [seat for seat in position.live if ranks[seat] == best]
