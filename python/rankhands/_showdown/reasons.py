"""Why each pot went where it did, in players' words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rankhands._base.ids import card_text, cards_text, ids_of
from rankhands._base.money import to_money
from rankhands._hands import Hand
from rankhands._rules import CardRanking, Contest, Inversion, Rules, SpoiledWilds, Tableau, Trump
from rankhands._rules.zones import OWN_DOWN
from rankhands._showdown.position import Position
from rankhands._showdown.pots import Paid
from rankhands._showdown.shares import Award, Pot
from rankhands._showdown.strength import Judge
from rankhands._showdown.winners import Cut


class Shown(NamedTuple):
    """What a player shows for one part."""

    reason: str
    cards: tuple[str, ...] = ()
    hand: Hand | None = None


def shown_for(position: Position, seat: int, part: int) -> Shown:
    """A live seat's hand or card for one of the game's contests."""
    rules, judge = position.rules, Judge.of(position)
    contest = rules.contests[part]
    if isinstance(contest.ranking, CardRanking):
        counting = ids_of(judge.cards(seat, contest) & contest.ranking.cards)
        if not counting:
            return Shown(f"no {_wanted(contest)}")
        card = card_text(max(counting, key=contest.ranking.scores.__getitem__))
        return Shown(f"the {card}{_where(contest)}", (card,))
    hand = judge.best_hand(seat, contest)
    if hand is None:
        return Shown("no low")
    spoiled = rules.has(SpoiledWilds) if part == 0 else None
    if spoiled and spoiled.spoils(Tableau(position.holdings, position.boards), seat):
        return Shown(f"{hand} ({spoiled.note})", hand.cards, hand)
    return Shown(str(hand), hand.cards, hand)


def _trump_shown(position: Position, seat: int, trump: Trump) -> Shown:
    judge = Judge.of(position)
    hand, held = judge.best_hand(seat, trump.contest), ids_of(judge.cards(seat, trump.contest) & trump.cards)
    return Shown(f"{cards_text(reversed(held))}, in {hand}", hand.cards if hand else (), hand)


def _where(contest: Contest) -> str:
    return " in the hole" if isinstance(contest.ranking, CardRanking) and contest.sources == (OWN_DOWN,) else ""


def _wanted(contest: Contest) -> str:
    """What claims a contest: `low`, or `spade in the hole`."""
    return contest.name + _where(contest)


def explain(position: Position, paid: Iterable[Paid]) -> list[Pot]:
    """The pots of a settlement, with names, money and reasons."""
    pots, number = [], 0
    for each in paid:
        view = position.for_main_pot() if number == 0 else position
        names = [f"side pot {n}" if n else "main pot" for n in range(number, number + len(each.layers))]
        number += len(each.layers)
        pots.append(
            Pot(
                name=listed(names),
                amount=to_money(sum(layer.chips for layer in each.layers), position.game.chip),
                eligible=tuple(position.names[seat] for seat in each.layers[0].seats),
                awards=_awards(view, each),
                carry=to_money(each.carry, position.game.chip),
                notes=tuple(_notes(view, each, names)),
            )
        )
    return pots


def _part_name(rules: Rules, cut: Cut, cuts: int) -> str:
    if cut.why == "trump" and rules.trump:
        return rules.trump.contest.name
    if cut.why == "inversion" and (inversion := rules.has(Inversion)):
        return inversion.name
    if cut.why == "unopposed":
        return cut.why
    name = rules.contests[cut.part].name
    return name if cuts == 1 else f"{name} {'half' if cut.portion * 2 == 1 else 'part'}"


def _awards(position: Position, paid: Paid) -> tuple[Award, ...]:
    awards = []
    for cut, won in zip(paid.cuts, paid.won, strict=False):
        part = _part_name(position.rules, cut, len(paid.cuts))
        share = cut.portion if len(cut.seats) == 1 else cut.portion / len(cut.seats)
        for seat, chips in zip(cut.seats, won, strict=True):
            amount = to_money(chips, position.game.chip)
            awards.append(Award(part, position.names[seat], amount, share, *_winning(position, cut, seat)))
    return tuple(awards)


def _winning(position: Position, cut: Cut, seat: int) -> Shown:
    if cut.why == "unopposed":
        return Shown("nobody else is in this pot")
    if cut.why == "inversion":
        return Shown("an equal share" if len(cut.seats) > 1 else "the only one left")
    if cut.why == "trump" and position.rules.trump:
        return _trump_shown(position, seat, position.rules.trump)
    return shown_for(position, seat, cut.part)


def _notes(position: Position, paid: Paid, names: Sequence[str]) -> list[str]:
    game, rules, notes = position.game, position.rules, []

    def players(seats: Iterable[int]) -> str:
        return listed([position.names[seat] for seat in seats])

    if len(paid.layers) > 1:
        joined = (
            f"{to_money(layer.chips, game.chip):f} in {name} ({players(layer.seats)})"
            for name, layer in zip(names, paid.layers, strict=True)
        )
        notes.append(f"joined, as they are shared alike: {'; '.join(joined)}")
    if not paid.cuts:
        return ["the pot stays"]
    first = paid.cuts[0]
    if not paid.won:
        return [f"{players(first.seats)} tie with {_winning(position, first, first.seats[0]).reason}, so the pot stays"]
    if first.why == "best" and len(paid.cuts) < len(rules.contests):
        claimed = {cut.part: rules.contests[cut.part].name for cut in paid.cuts}
        unclaimed = [f"a {_wanted(each)}" for part, each in enumerate(rules.contests) if part not in claimed]
        takes = "takes" if len(claimed) == 1 else "take"
        notes.append(f"nobody has {' or '.join(unclaimed)}, so {listed(list(claimed.values()))} {takes} all")
    notes += [
        f"{players(cut.seats)} tie for the {_part_name(rules, cut, len(paid.cuts))}"
        for cut in paid.cuts
        if len(cut.seats) > 1 and cut.why != "inversion"
    ]
    for cut in first.deposed:
        part = _part_name(rules, cut, len(first.deposed))
        notes += [
            f"{position.names[s]} would have won the {part}: {_winning(position, cut, s).reason}" for s in cut.seats
        ]
    if first.deposed and first.seats == paid.layers[0].seats:
        notes.append("that leaves nobody, so they all share the pot")
    return notes


def listed(words: Sequence[str]) -> str:
    """`ann, bob and cy`."""
    return " and ".join([", ".join(words[:-1]), words[-1]]) if len(words) > 1 else "".join(words)
