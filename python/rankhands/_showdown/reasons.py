"""Why each pot went where it did, in players' words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rankhands._base.errors import printable
from rankhands._base.ids import card_text, cards_text, ids_of
from rankhands._base.money import to_money
from rankhands._hands import RANKINGS, Hand, rank_ids
from rankhands._rules import QUEENS, Game
from rankhands._showdown.pots import Cut, Paid
from rankhands._showdown.strength import Holding, best_hand, usable_cards


class Scene(NamedTuple):
    """The table at a showdown, from the dealer's left."""

    game: Game
    names: Sequence[str]
    holdings: Sequence[Holding]
    live: Sequence[int]
    board: Sequence[int] = ()
    turned: Sequence[Holding] | None = None
    """In no peek, the cards that the main pot was judged on, if not all of them."""


@dataclass(frozen=True)
class Award:
    """What one player won of one part of a pot, and with what."""

    __module__ = "rankhands"

    part: str
    """`high`, `low half`, `spade half`, `harem`, `mutany`, `unopposed` ..."""
    player: str
    amount: Decimal
    share: Fraction
    """Of the whole pot, before rounding."""
    reason: str
    cards: tuple[str, ...]
    hand: Hand | None
    """None where no hand won: a down card, a mutany, an unopposed pot."""

    def __str__(self) -> str:
        amount = f", {self.amount:f}," if self.amount else ""
        return printable(f"{self.part}{amount} to {self.player}: {self.reason}")

    def as_dict(self) -> dict[str, object]:
        """Ready for JSON."""
        return {
            "part": self.part,
            "player": self.player,
            "amount": f"{self.amount:f}",
            "share": str(self.share),
            "reason": self.reason,
            "cards": list(self.cards),
            "hand": self.hand.as_dict() if self.hand else None,
        }


@dataclass(frozen=True)
class Pot:
    """A main or side pot. Its awards and its carry add up to its amount."""

    __module__ = "rankhands"

    name: str
    amount: Decimal
    eligible: tuple[str, ...]
    """Who could win it."""
    awards: tuple[Award, ...]
    carry: Decimal
    notes: tuple[str, ...]
    """What the awards leave unsaid: a half that nobody qualified for, a mutany's losers, pots that were joined."""

    def __str__(self) -> str:
        amount = f", {self.amount:f}" if self.amount else ""
        lines = [*self.notes, *map(str, self.awards)]
        if self.carry and self.awards:
            lines.append(f"{self.carry:f} is left over")
        title = f"{self.name}{amount} ({', '.join(self.eligible) or 'nobody is in'})"
        return "\n  ".join(map(printable, [title, *lines]))

    def as_dict(self) -> dict[str, object]:
        """Ready for JSON."""
        return {
            "name": self.name,
            "amount": f"{self.amount:f}",
            "eligible": list(self.eligible),
            "awards": [award.as_dict() for award in self.awards],
            "carry": f"{self.carry:f}",
            "notes": list(self.notes),
        }


class Shown(NamedTuple):
    """What a player shows for one part."""

    reason: str
    cards: tuple[str, ...] = ()
    hand: Hand | None = None


def shown_for(scene: Scene, seat: int, part: int, *, harem: bool = False) -> Shown:
    """A live seat's hand or down card for one of the game's parts, or its harem."""
    game, way = scene.game, scene.game.parts[part]
    if way.ranking is None:
        card = max(sorted(scene.holdings[seat].down), key=way.card_scores.__getitem__, default=None)
        if card is None or not way.card_scores[card]:
            return Shown(f"no {way.name} in the hole")
        return Shown(f"the {card_text(card)} in the hole", (card_text(card),))
    if game.use == "any" and not (harem or game.harem or way.ranking.low) and game.mechanism == "streets":
        down, up = scene.holdings[seat]  # Any five will do, so there are no sets of cards to choose between.
        plain = rank_ids(sorted({*down, *up, *scene.board}), way.ranking, game.wild_mask)
        return Shown(str(plain), plain.cards, plain)
    usable = usable_cards(game, scene.holdings, scene.live, scene.board)[seat]
    hand = best_hand(game, usable, RANKINGS[game.ranking] if harem else way.ranking)
    if hand is None:
        return Shown("no low")
    reason, queens = str(hand), (usable.own | usable.shared) & QUEENS
    if harem:
        reason = f"{cards_text(reversed(ids_of(queens)))}, in {reason}"
    elif game.harem and queens and part == 0:
        reason += " (a queen, so no wilds)"
    return Shown(reason, hand.cards, hand)


def explain(scene: Scene, paid: Iterable[Paid]) -> list[Pot]:
    """The pots of a settlement, with names, money and reasons."""
    pots, number = [], 0
    for each in paid:
        view = scene._replace(holdings=scene.turned) if scene.turned and number == 0 else scene
        names = [f"side pot {n}" if n else "main pot" for n in range(number, number + len(each.layers))]
        number += len(each.layers)
        pots.append(
            Pot(
                name=listed(names),
                amount=to_money(sum(layer.chips for layer in each.layers), scene.game.chip),
                eligible=tuple(scene.names[seat] for seat in each.layers[0].seats),
                awards=_awards(view, each),
                carry=to_money(each.carry, scene.game.chip),
                notes=tuple(_notes(view, each, names)),
            )
        )
    return pots


def _part_name(game: Game, cut: Cut, cuts: int) -> str:
    return cut.why if cut.why != "best" else game.parts[cut.part].name + (" half" if cuts > 1 else "")


@cache
def _one_in(count: int) -> Fraction:
    return Fraction(1, count)


def _awards(scene: Scene, paid: Paid) -> tuple[Award, ...]:
    awards = []
    for cut, won in zip(paid.cuts, paid.won, strict=False):
        part, share = _part_name(scene.game, cut, len(paid.cuts)), _one_in(len(paid.cuts) * len(cut.seats))
        for seat, chips in zip(cut.seats, won, strict=True):
            amount = to_money(chips, scene.game.chip)
            awards.append(Award(part, scene.names[seat], amount, share, *_winning(scene, cut, seat)))
    return tuple(awards)


def _winning(scene: Scene, cut: Cut, seat: int) -> Shown:
    if cut.why == "unopposed":
        return Shown("nobody else is in this pot")
    if cut.why == "mutany":
        return Shown("an equal share" if len(cut.seats) > 1 else "the only one left")
    return shown_for(scene, seat, cut.part, harem=cut.why == "harem")


def _notes(scene: Scene, paid: Paid, names: Sequence[str]) -> list[str]:
    game, notes = scene.game, []

    def players(seats: Iterable[int]) -> str:
        return listed([scene.names[seat] for seat in seats])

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
        return [f"{players(first.seats)} tie with {_winning(scene, first, first.seats[0]).reason}, so the pot stays"]
    if first.why == "best" and len(paid.cuts) < len(game.parts):
        main, other = game.parts
        notes.append(f"nobody has a {other.name}{'' if other.ranking else ' in the hole'}, so {main.name} takes all")
    notes += [
        f"{players(cut.seats)} tie for the {_part_name(game, cut, len(paid.cuts))}"
        for cut in paid.cuts
        if len(cut.seats) > 1 and cut.why != "mutany"
    ]
    for cut in first.deposed:
        part = _part_name(game, cut, len(first.deposed))
        notes += [f"{scene.names[s]} would have won the {part}: {_winning(scene, cut, s).reason}" for s in cut.seats]
    if first.deposed and first.seats == paid.layers[0].seats:
        notes.append("that leaves nobody, so they all share the pot")
    return notes


def listed(words: Sequence[str]) -> str:
    """`ann, bob and cy`."""
    return " and ".join([", ".join(words[:-1]), words[-1]]) if len(words) > 1 else "".join(words)
