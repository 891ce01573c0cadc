"""What a simulation counts. It is all whole numbers, so the order in which parts are added makes no difference."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from rankhands._base.ids import RANKS, TEXTS
from rankhands._hands import Category, Hand
from rankhands._hands.categories import categories_by_strength
from rankhands._rules import at_cards, rules_of
from rankhands._showdown import Showdown, workings_of
from rankhands._showdown.reasons import shown_for

_DIGITS: Final = 4
"""A size is counted by this many leading digits, which bounds the memory however fine the chips are."""
_HAREM: Final = 100


class Winner(NamedTuple):
    """A kind of hand that was best in one part of a pot. Within a part, the better hand sorts later."""

    part: int
    strength: int
    kicker: int
    name: str


class DealResult(NamedTuple):
    """What one deal came to."""

    showdowns: Sequence[Showdown]
    net: Sequence[int]
    """What each seat won, in chips."""
    hands: int
    unopened: int
    """The pots that stayed because nobody opened, and so had no showdown."""
    outlasted: bool
    """Whether, in no peek, a lone winner outlasted a rival."""
    all_in: bool
    broke: bool


class DealCounts:
    """The deals of one game at one table size."""

    def __init__(self, seats: int) -> None:
        self.deals = 0
        self.pots: Counter[int] = Counter()
        """Deals, by how many pots they settled."""
        self.rates: defaultdict[str, Counter[tuple[int, int]]] = defaultdict(Counter)
        """For each thing that may happen to a pot: deals, by how often it happened and how many pots there were."""
        self.showdowns: Counter[int] = Counter()
        self.winners: defaultdict[Winner, Counter[tuple[int, int]]] = defaultdict(Counter)
        """The same, out of the pots in which hands were compared."""
        self.sizes: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self.worst: Counter[str] = Counter()
        self.all_in = self.broke = 0
        """The deals in which somebody was."""
        self.gains = [0] * seats
        self.squares = [0] * seats
        """Of what each seat won above the table's mean, in chips times seats."""

    def count(self, played: DealResult) -> None:
        """Add one deal."""
        showdowns, net, outlasted = played.showdowns, played.net, played.outlasted
        pots = len(showdowns) + played.unopened
        self.deals += 1
        self.all_in += played.all_in
        self.broke += played.broke
        self.pots[pots] += 1
        fates = Counter(name for showdown in showdowns for name in _fates(showdown, outlasted))
        for name, times in (fates + Counter(stayed=played.unopened, carried=played.unopened)).items():
            self.rates[name][times, pots] += 1
        compared = [showdown for showdown in showdowns if outlasted or _has_whole_hands(showdown)]
        self.showdowns[len(compared)] += 1
        for winner, times in Counter(winner for showdown in compared for winner in _winners(showdown)).items():
            self.winners[winner][times, len(compared)] += 1
        sizes = {"pot": max(map(_chips_in, showdowns), default=0), "swing": max(map(abs, net)), "hands": played.hands}
        for name, size in sizes.items():
            self.sizes[name][size - size % 10 ** max(0, len(str(size)) - _DIGITS)] += 1
            self.worst[name] = max(self.worst[name], size)
        total = sum(net)
        for seat, chips in enumerate(net):
            gain = chips * len(net) - total
            self.gains[seat] += gain
            self.squares[seat] += gain * gain

    def add(self, other: "DealCounts") -> None:
        """Take in the deals of another tally."""
        self.deals += other.deals
        self.all_in += other.all_in
        self.broke += other.broke
        self.pots.update(other.pots)
        self.showdowns.update(other.showdowns)
        self.worst |= other.worst
        for name, rate in other.rates.items():
            self.rates[name].update(rate)
        for winner, rate in other.winners.items():
            self.winners[winner].update(rate)
        for name, sizes in other.sizes.items():
            self.sizes[name].update(sizes)
        for seat, (gain, square) in enumerate(zip(other.gains, other.squares, strict=True)):
            self.gains[seat] += gain
            self.squares[seat] += square


def _chips_in(showdown: Showdown) -> int:
    _, settlement = workings_of(showdown)
    return sum(layer.chips for pot in settlement.pots for layer in pot.layers)


def _fates(showdown: Showdown, outlasted: bool) -> Iterator[str]:
    position, settlement = workings_of(showdown)
    if outlasted or len(position.live) > 1:
        yield "contested"
    if len(showdown.winners) > 1:
        yield "split"
    if settlement.stays:
        yield "stayed"
    if showdown.carry:
        yield "carried"


def _has_whole_hands(showdown: Showdown) -> bool:
    """Early rounds, such as rollercoaster's of one to four cards, would hide what wins at the end."""
    _, settlement = workings_of(showdown)
    game, settled = showdown.game, settlement.pots[0].cuts
    early = game.cards is not None and game.cards in rules_of(at_cards(game, None)).sizes.earlier_rounds
    return not early and bool(settled) and settled[0].why != "unopposed"


def _winners(showdown: Showdown) -> Iterator[Winner]:
    """The best hand in each part of the main pot, in its first run. In a mutany it is the hand that loses."""
    position, settlement = workings_of(showdown)
    cuts = settlement.pots[0].cuts
    cuts = tuple(cut for cut in cuts if cut.run == cuts[0].run)
    position = position.for_main_pot()
    for cut in cuts[0].deposed or cuts:
        if cut.why == "trump":
            yield Winner(0, _HAREM, 0, "harem")
            continue
        part, best = showdown.game.parts[cut.part], shown_for(position, cut.seats[0], cut.part)
        if best.hand and part.ranking:
            strength = list(categories_by_strength(part.ranking).values()).index(best.hand.category)
            yield Winner(cut.part, strength, *_kind(best.hand, low=part.ranking.low))
        elif best.cards:
            yield Winner(cut.part, part.card_scores[TEXTS.index(best.cards[0])], 0, best.cards[0][0])


def _kind(hand: Hand, *, low: bool) -> tuple[int, str]:
    """Nearly every good low, and every hand of one card, is "high card": those are told apart by their top card."""
    if hand.category is not Category.HIGH_CARD or not (low or len(hand.cards) == 1):
        return 0, str(hand.category)
    top = hand.plays_as[0][0]
    return (-RANKS.index(top), f"{top}-low") if low else (RANKS.index(top), f"{top}-high")
