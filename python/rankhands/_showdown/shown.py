"""What one player shows for one part of the pot, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from rankhands._base.ids import RANK_PLURALS, card_text, cards_text, ids_of
from rankhands._hands import Hand
from rankhands._rules import CardRanking, Contest, LowestCardWilds, SpoiledWilds, Trump, WildRule, Wilds
from rankhands._rules.zones import OWN_DOWN
from rankhands._showdown.position import Position
from rankhands._showdown.strength import Judge


class Shown(NamedTuple):
    """What a player shows for one part."""

    reason: str
    cards: tuple[str, ...] = ()
    hand: Hand | None = None


def shown_for(position: Position, seat: int, part: int) -> Shown:
    """A live seat's hand or card for one of the game's contests, in the first run."""
    judge, contest = Judge.of(position), position.rules.contests[part]
    if isinstance(contest.ranking, CardRanking):
        counting = ids_of(judge.cards(seat, contest) & contest.ranking.cards)
        if not counting:
            return Shown(f"no {contest.name}{where(contest)}")
        card = card_text(max(counting, key=contest.ranking.scores.__getitem__))
        return Shown(f"the {card}{where(contest)}", (card,))
    hand = judge.best_hand(seat, contest)
    if hand is None:
        return Shown("no low" if contest.ranking.low else "no hand")
    remarks = _own_wilds(position, seat) if part == 0 else []
    if len(contest.lines) > 1:
        remarks.append(f"line {contest.lines[judge.best_recipe(seat, contest)]}")
    if contest.needs_card and (held := ids_of(position.tableau().mask(seat, (OWN_DOWN,)) & contest.needs_card)):
        remarks.append(f"the {card_text(held[-1])} in the hole")
    return Shown(f"{hand} ({'; '.join(remarks)})" if remarks else str(hand), hand.cards, hand)


def trump_shown(position: Position, seat: int, trump: Trump) -> Shown:
    """The cards that make a trump, and the hand that they are in."""
    judge = Judge.of(position)
    hand, held = judge.best_hand(seat, trump.contest), ids_of(judge.cards(seat, trump.contest) & trump.cards)
    return Shown(f"{cards_text(reversed(held))}, in {hand}", hand.cards if hand else (), hand)


def where(contest: Contest) -> str:
    """` in the hole`, for a contest that a down card wins."""
    return " in the hole" if isinstance(contest.ranking, CardRanking) and contest.sources == (OWN_DOWN,) else ""


def _own_wilds(position: Position, seat: int) -> list[str]:
    """What is wild, or is not, for this player alone."""
    if not position.rules.wilds_change:
        return []
    tableau, wilds, remarks = position.tableau(), Wilds(), []
    rule: WildRule
    for rule in position.rules.wilds:
        before, wilds = wilds, rule.apply(wilds, tableau, seat)
        if isinstance(rule, SpoiledWilds) and rule.spoils(tableau, seat):
            return [rule.note]
        if isinstance(rule, LowestCardWilds) and wilds != before:
            remarks.append(f"{ranks_in(wilds.cards & ~before.cards)} wild")
    return remarks


def ranks_in(mask: int) -> str:
    """`fours and nines`."""
    return listed(list(dict.fromkeys(RANK_PLURALS[card >> 2] for card in sorted(ids_of(mask)))))


def listed(words: Sequence[str]) -> str:
    """`ann, bob and cy`."""
    return " and ".join([", ".join(words[:-1]), words[-1]]) if len(words) > 1 else "".join(words)
