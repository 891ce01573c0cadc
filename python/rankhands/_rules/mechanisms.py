"""Each mechanism as a list of steps."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING, Final

from rankhands._rules import steps
from rankhands._rules.sizes import Sizes
from rankhands._rules.steps import Step
from rankhands._rules.streets import Street
from rankhands._rules.zones import BOARD, DOWN, FOREHEAD, UNSEEN, UP, Zone

if TYPE_CHECKING:
    from rankhands._rules.game import Game


def steps_of(game: "Game", sizes: Sizes) -> tuple[Step, ...]:
    """One deal, from the ante to the last chip."""
    if game.mechanism == "rohr":
        return (steps.UntilAllIn(_deal(game, game.streets[0].cards), game.max_hands),)
    return (steps.Post(), *_MIDDLES[game.mechanism](game, sizes), steps.PayPots())


def zone_of(game: "Game", letter: str) -> Zone:
    """Where a letter of the deal puts its card."""
    down = UNSEEN if game.mechanism == "no-peek" else DOWN
    return {"d": down, "u": UP, "p": UP, "f": FOREHEAD, "b": BOARD}[letter]


def _deal(game: "Game", letters: str, *, may_share: bool = False) -> steps.DealCards:
    runs = tuple((zone_of(game, letter), len(list(run))) for letter, run in groupby(letters))
    return steps.DealCards(runs, may_share, less_rivals=game.use == "others")


def _bet(street: Street) -> steps.Bet:
    return steps.Bet(street.opener, street.big_bet)


def _streets(game: "Game", sizes: Sizes) -> Iterator[Step]:
    for number, street in enumerate(game.streets, 1):
        is_last = number == len(game.streets)
        if street.draw:
            yield steps.DrawCards()
        elif street.pick:
            yield steps.PickCards()
        else:
            yield _deal(game, street.cards, may_share=is_last and sizes.may_share_last)
        if street.bet:
            yield _bet(street)
            if not is_last:
                yield steps.ShowAllIns()


def _rollercoaster(game: "Game", sizes: Sizes) -> Iterator[Step]:
    for cards, street in enumerate(game.streets, 1):
        yield steps.JudgeAt(cards)
        yield _deal(game, street.cards)
        if cards < len(game.streets):
            yield steps.InOrOut(game.mutany, game.ante_every_time, game.punishment)


def _bid(game: "Game", sizes: Sizes) -> Iterator[Step]:
    (street,) = game.streets
    yield _deal(game, street.cards)
    yield steps.Auction(game.laps, game.slams)
    if street.bet:
        yield replace(_bet(street), follows_cards=False)


def _kenosha(game: "Game", sizes: Sizes) -> Iterator[Step]:
    first, repeated = game.streets
    after_call = _deal(game, "d") if game.card_after_call else None
    yield _deal(game, first.cards)
    yield _bet(first)
    yield steps.ShowAllIns()
    yield steps.UntilTheCall(_deal(game, repeated.cards), _bet(repeated), game.call_fee, after_call)


def _no_peek(game: "Game", sizes: Sizes) -> Iterator[Step]:
    (street,) = game.streets
    yield _deal(game, street.cards)
    yield steps.TurnUntilAhead(_bet(street), game.split == "none" and not game.mutany, game.harem)


_MIDDLES: Final[dict[str, Callable[["Game", Sizes], Iterator[Step]]]] = {
    "streets": _streets,
    "rollercoaster": _rollercoaster,
    "bid": _bid,
    "kenosha": _kenosha,
    "no-peek": _no_peek,
}
"""What comes between the post and the showdown."""
