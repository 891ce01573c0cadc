"""Each game's starting hands, best first: the order that `15%` follows.

A hand is worth its equity against one random hand. Hold'em's order is counted exactly, and kept in starting_hands.py.
The others come from a fixed number of deals with a fixed seed, so they are the same on every machine.
"""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from math import comb
from typing import Final

import numpy as np
from numpy.typing import NDArray

from rankhands import _dealer
from rankhands._base.errors import PokerError
from rankhands._base.ids import FULL_DECK, JOKERS, TEXTS, ids_of
from rankhands._base.parallel import Runner
from rankhands._equity.piles import nanoseconds_a_deal, piles_of
from rankhands._equity.places import Seat, spot_of
from rankhands._equity.shortcuts import twin_suits
from rankhands._equity.spot import Spot
from rankhands._equity.starting_hands import ORDER
from rankhands._equity.tally import Tally
from rankhands._hands import Ranking, kernel
from rankhands._hands.many import score_many
from rankhands._ranges.selection import MOST_HANDS, HandOrder, Selection
from rankhands._ranges.syntax import read_streets
from rankhands._rules import FixedWilds, Game, Holding, Rules, load_game, rules_of
from rankhands._rules.zones import OWN
from rankhands._showdown.validator import Count, Stage, validate

_SEED: Final = 0
_MOST_KINDS: Final = 20_000
"""Omaha has 16,432."""
_NANOSECONDS: Final = 1e9
_FEWEST_DEALS, _MOST_DEALS = 1 << 12, 1 << 17
_KINDS_A_UNIT: Final = 128
_BLIND_TO_SUITS: Final = frozenset({"ace-to-five", "eight-or-better"})


@lru_cache(maxsize=8)
def hand_order(game: Game | None, cards: int) -> HandOrder:
    """The order of a player's first `cards` cards. With no game, it is hold'em's."""
    if game is None or _is_judged_as_holdem(rules_of(game)):
        if cards == 2:
            return _holdem_order()
        game = game or load_game("holdem")
    if comb(game.deck.bit_count(), cards) > MOST_HANDS:
        raise _no_order(game, cards)
    spot = _smallest_table(game, cards)
    masks = _every_hand(game.deck, cards)
    if not spot.places[0].unknown and (worth := _scores(spot.rules, masks)) is not None:
        return _order_by(masks, worth)
    if len(masks) > 24 * _MOST_KINDS:  # There are 24 ways to exchange suits.
        raise _no_order(game, cards)
    _, firsts, kind = np.unique(_kinds(spot, masks), return_index=True, return_inverse=True)
    if len(firsts) > _MOST_KINDS:
        raise _no_order(game, cards)
    equities = _equities(spot, masks[firsts].tolist())
    # Kinds whose estimates happen to be equal keep their own places.
    places = np.argsort(sorted(range(len(equities)), key=equities.__getitem__))
    return _order_by(masks, places[kind])


def _no_order(game: Game, cards: int) -> PokerError:
    return PokerError(
        f"a percentage needs an order of hands, and {game.name} has too many hands of {cards} cards to work one out:"
        " name the hands, as in AA,KK:$ds"
    )


def _is_judged_as_holdem(rules: Rules) -> bool:
    holdem = rules_of(load_game("holdem"))
    return replace(rules, steps=holdem.steps, losers_match=holdem.losers_match) == holdem


def _named(text: str, deck: int, cards: int) -> NDArray[np.uint64]:
    return Selection(deck, cards, partial(hand_order, None)).range_of(read_streets(text, cards)[0]).masks


def _every_hand(deck: int, cards: int) -> NDArray[np.uint64]:
    return _named("random", deck, cards)


@lru_cache(maxsize=1)
def _holdem_order() -> HandOrder:
    sizes = [{"": 6, "s": 4, "o": 12}[name[2:]] for name in ORDER]
    return HandOrder(_named(",".join(ORDER), FULL_DECK, 2), np.cumsum(sizes))


def _order_by(masks: NDArray[np.uint64], worth: NDArray[np.int64]) -> HandOrder:
    """Hands of equal worth are one kind."""
    order = np.argsort(-worth, kind="stable")
    return HandOrder(masks[order], np.append(np.flatnonzero(np.diff(worth[order])) + 1, len(masks)))


def _smallest_table(game: Game, cards: int) -> Spot:
    """As few random hands as the game allows, with room left in the first for `cards` known cards."""
    seats = range(max(2, game.min_seats))
    names, counts = tuple(f"player {seat + 1}" for seat in seats), [Count(ranged=cards * (not seat)) for seat in seats]
    fit = validate(game, names, counts, seats, Count(), Stage.PART_WAY)
    hands = [Seat(Holding(ids_of(game.deck)[: cards * (not seat)])) for seat in seats]
    spot = spot_of(fit, names, hands, [()] * len(rules_of(game).boards), game.deck)
    if spot.places[0].known.bit_count() != cards:  # They are up cards whose order matters.
        raise _no_order(game, cards)
    return replace(spot, places=(spot.places[0]._replace(known=0), *spot.places[1:]))


def _scores(rules: Rules, masks: NDArray[np.uint64]) -> NDArray[np.int64] | None:
    """Where whole hands are simply compared, as in draw, the better hand has the better equity."""
    (contest, *others), wilds = rules.contests, [rule for rule in rules.wilds if isinstance(rule, FixedWilds)]
    if others or rules.awards or len(wilds) < len(rules.wilds) or not isinstance(contest.ranking, Ranking):
        return None
    if rules.sizes.boards[-1] or [[pick.size for pick in recipe] for recipe in contest.recipes] != [[None]]:
        return None
    if rules.shares_up_cards or not set(OWN) <= set(contest.sources):
        return None
    wild = ",".join(TEXTS[card] for rule in wilds for card in ids_of(rule.cards & FULL_DECK))
    return score_many(masks, contest.ranking.name, wild or None).astype(np.int64)


def _kinds(spot: Spot, masks: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """A number for each hand, equal for hands that differ only in ways that the game cannot see."""
    twins = twin_suits(replace(spot, deck=spot.deck & ~JOKERS))
    suits = (masks & np.uint64(FULL_DECK)).view("<u2").reshape(-1, 4).copy()
    rankings = [contest.ranking for contest in spot.rules.contests]
    if twins.swaps == 24 and all(isinstance(each, Ranking) and each.name in _BLIND_TO_SUITS for each in rankings):
        for _ in range(3):  # Each rank's cards sink into the lowest suits: AsKh becomes AcKc, and AsAh becomes AdAc.
            for suit in range(3):
                lower, upper = suits[:, suit].copy(), suits[:, suit + 1].copy()
                suits[:, suit], suits[:, suit + 1] = lower | upper, lower & upper
    families = [0]
    for suit in range(1, 4):
        back = twins.code >> 2 * suit & 3
        families.append(families[suit - back] if back else suit)
    for family in set(families):
        members = [suit for suit in range(4) if families[suit] == family]
        suits[:, members] = np.sort(suits[:, members], axis=1)
    kinds: NDArray[np.uint64] = suits.view("<u8").ravel()
    return kinds


def _equities(spot: Spot, hands: list[int]) -> list[Fraction]:
    example = replace(spot, places=(spot.places[0]._replace(known=hands[0]), *spot.places[1:]))
    cost = nanoseconds_a_deal(example) + sum(place.unknown for place in spot.places)
    deals = min(max(_FEWEST_DEALS, int(_NANOSECONDS / cost / len(hands))), _MOST_DEALS)
    units = [hands[first : first + _KINDS_A_UNIT] for first in range(0, len(hands), _KINDS_A_UNIT)]
    found: dict[int, Fraction] = {}
    for equities in Runner().results(partial(_sample_each, spot, deals), units, len(units)):
        found |= equities
    return [found[hand] for hand in hands]


def _sample_each(spot: Spot, deals: int, hands: list[int]) -> dict[int, Fraction]:
    """Every hand gets the same random numbers, so luck moves similar hands alike."""
    found, piles, place = {}, piles_of(spot, ()), spot.judged_as(0)
    for hand in hands:
        known = (*piles.known[:place], hand, *piles.known[place + 1 :])
        dealt = piles._replace(known=known, deck=spot.deck & ~hand)
        tally = Tally(spot.rules, piles.seats)
        tally.add(_dealer.sample(kernel.current(), dealt, (), _SEED, 0, deals))
        found[hand] = tally.mean(0)
    return found
