"""What a bot does with its cards: it tries each choice on the same deals, and makes the one that leaves it the most."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final

import numpy as np

from rankhands._bots.samples import Floats, percentiles
from rankhands._bots.turn import Turn
from rankhands._rules import Declared
from rankhands._table.actions import PLAIN, Action

_DECLARATIONS: Final = ("declare high", "declare low", "declare both")
"""The judge numbers them from 1."""
_LEAST_GAIN: Final = 0.03
"""A card that adds less to a share is not worth a bid."""


def draw(turn: Turn) -> Action:
    """Throw the least useful card, then the next, and so on, and stop where that left the most."""
    chances, held = turn.chances_against_good_hands, sum(turn.outlook.down)

    def share(thrown: Sequence[int]) -> float:
        # The outlook counts every draw as one more card, and this one is now played out instead.
        return chances.share(held - sum(thrown), more_down=len(thrown) - 1)

    choices = [(share(()), []), *_one_by_one(turn.outlook.down, turn.legal["discard"].max_cards, share)]
    # A hand that cannot win as it is loses nothing by a change.
    best, thrown = max(choices, key=lambda choice: choice[0])
    if not best:
        thrown = choices[-1][1]
    return Action("discard", cards=_named(turn, thrown)) if thrown else PLAIN["stand"]


def discard(turn: Turn) -> Action:
    """The cards that are least missed."""
    return Action("discard", cards=_least_missed(turn, turn.legal["discard"].min_cards))


def pass_on(turn: Turn) -> Action:
    """Pass the cards that are least missed. With no cards to pass, the word just lets the turn go."""
    choice = turn.legal["pass"]
    return Action("pass", cards=_least_missed(turn, choice.min_cards)) if choice.cards else PLAIN["pass"]


def show(turn: Turn) -> Action:
    """Keep down what is worth more there, such as a high spade. Otherwise show what says the least about the hand."""
    chances, down, up = turn.chances_against_good_hands, sum(turn.outlook.down), sum(turn.outlook.up)

    def share(shown: Sequence[int]) -> float:
        rest = down - sum(shown)
        return chances.share(rest, up + sum(shown)) + chances.share(rest) / 100

    *_, (_, shown) = _one_by_one(turn.outlook.down, turn.legal["show"].min_cards, share)
    return Action("show", cards=_named(turn, shown))


def buy(turn: Turn) -> Action:
    """Replace a card if that adds more to the share of the pot than the part of the fee that will not come back."""
    chances, outlook, fee = turn.chances_with_spares, turn.outlook, float(turn.legal["replace"].min or 0)
    down, up = sum(outlook.down), sum(outlook.up)
    choices = [(chances.share(down - card, more_down=1), card) for card in outlook.down]
    choices += [(chances.share(up=up - card, more_up=1), card) for card in outlook.up if card]
    share, card = max(choices)
    if share * (turn.pot + fee) - fee <= chances.share() * turn.pot:
        return PLAIN["stand"]
    return Action("replace", cards=_named(turn, [card]))


def take(turn: Turn) -> Action:
    """The card from the middle that leaves the most."""
    chances, up = turn.chances_with_spares, sum(turn.outlook.up)
    shares = [chances.share(up=up + card, more_up=-1) for card in turn.outlook.middle]
    return Action("take", cards=(turn.view.middle[shares.index(max(shares))],))


def bid(turn: Turn) -> Action:
    """A bid goes into the pot, so its price is the part of it that will not come back."""
    chances, choice, outlook = turn.chances_with_spares, turn.legal["bid"], turn.outlook
    before = chances.share()
    after = max(chances.share(sum(outlook.down) - card + sum(outlook.middle)) for card in outlook.down)
    worth = (after - before) * turn.pot / max(1 - after, 0.25)
    if after - before < _LEAST_GAIN or worth < float(choice.min or 0) * 0.75:
        return PLAIN["pass"]
    return turn.sized(choice, worth / 2)


def slam(turn: Turn) -> Action:
    """A slam makes a player break up their hand, so it goes to whoever has paid the most for theirs."""
    bought = [event for event in turn.history if event.kind == "buy"]
    target = max(
        turn.legal["slam"].players,
        key=lambda name: (sum(event.amount or 0 for event in bought if event.player == name), turn.rng.random()),
    )
    return Action("slam", cards=_least_missed(turn, 1), player=target)


def declare(turn: Turn) -> Action:
    """Each rival is taken to declare for the half in which their hand stands higher among all those at the table."""
    chances, rules = turn.chances, turn.outlook.rules
    rule, scores = rules.has(Declared), chances.scores()
    assert rule is not None

    def standing(part: int) -> Floats:
        score = scores[:, :, part].reshape(1, -1)
        return np.asarray(percentiles(score) * (score >= rules.contests[part].qualifier)).reshape(chances.rows, -1)

    leans_low = np.sum([standing(low) - standing(high) for high, low in rule.halves], axis=0) > 0
    declared = np.ascontiguousarray(1 + leans_low.T, np.uint8)
    shares = []
    for number, _ in enumerate(_DECLARATIONS, 1):
        declared[0] = number
        shares.append(chances.share_declaring(declared))
    return PLAIN[_DECLARATIONS[shares.index(max(shares))]]


def _least_missed(turn: Turn, count: int) -> tuple[str, ...]:
    chances, held = turn.chances_against_good_hands, sum(turn.outlook.down)
    *_, (_, thrown) = _one_by_one(turn.outlook.down, count, lambda thrown: chances.share(held - sum(thrown)))
    return _named(turn, thrown)


def _one_by_one(
    cards: Sequence[int], most: int, share: Callable[[Sequence[int]], float]
) -> Iterator[tuple[float, list[int]]]:
    """The best one card to choose, then that and the best second, and so on, each with the share that it leaves."""
    chosen: list[int] = []
    for _ in range(most):
        choices = [[*chosen, card] for card in cards if card not in chosen]
        best, chosen = max(((share(choice), choice) for choice in choices), key=lambda each: each[0])
        yield best, chosen


def _named(turn: Turn, cards: Sequence[int]) -> tuple[str, ...]:
    names = dict(zip([*turn.outlook.down, *turn.outlook.up], turn.view.hand, strict=True))
    return tuple(names[card] for card in cards)
