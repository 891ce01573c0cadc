"""Each mechanism as a list of steps."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING, Final

from rankhands._hands import RANKINGS
from rankhands._rules import steps
from rankhands._rules.qualifiers import need_of
from rankhands._rules.sizes import Sizes
from rankhands._rules.steps import Step
from rankhands._rules.streets import Street
from rankhands._rules.zones import BOARD, DOWN, FOREHEAD, UNSEEN, UP, Zone, board_zones

if TYPE_CHECKING:
    from rankhands._rules.game import Game


def steps_of(game: "Game", sizes: Sizes) -> tuple[Step, ...]:
    """One deal, from the ante to the last chip."""
    if game.mechanism == "rohr":
        return (steps.UntilAllIn(_deal(game, game.streets[0].cards), game.max_hands),)
    middle = list(_MIDDLES[game.mechanism](game, sizes))
    if game.hand_to_open and not game._is_last_hand:
        place, bet = next((place, step) for place, step in enumerate(middle) if isinstance(step, steps.Bet))
        middle[place] = replace(bet, needs=need_of(game.hand_to_open, RANKINGS[game.ranking]))
    if game.declare:
        middle.append(steps.Declare())
    played = (steps.Post(), *middle, steps.PayPots())
    if game._may_deal_again and not game._is_last_hand:
        return (*played, steps.DealAgain(game.max_hands, game.ante_every_time))
    return played


def zone_of(game: "Game", letter: str) -> Zone:
    """Where a letter of the deal puts its card."""
    down = UNSEEN if game.mechanism == "no-peek" else DOWN
    return {"d": down, "u": UP, "p": UP, "f": FOREHEAD, "b": BOARD}[letter]


def _deal(game: "Game", letters: str, *, may_share: bool = False) -> steps.DealCards:
    runs = tuple(
        (zone, count)
        for letter, count in [(letter, len(list(run))) for letter, run in groupby(letters)]
        for zone in (board_zones(game.boards) if letter == "b" else [zone_of(game, letter)])
    )
    return steps.DealCards(runs, may_share, game.use == "others", game.roll_your_own and "u" in letters)


def _bet(street: Street) -> steps.Bet:
    return steps.Bet(street.opener, street.big_bet)


def _streets(game: "Game", sizes: Sizes) -> Iterator[Step]:
    rounds = () if game._is_last_hand or len(game._rounds) == 1 else game._rounds
    if rounds:
        yield steps.JudgeAt(rounds[0].held.cards)
    for number, street in enumerate(game.streets, 1):
        later = game.streets[number:]
        if game.runs > 1 and all(set(each.cards) == {"b"} for each in (street, *later)):
            yield steps.Runs(game.runs)
        if street.step != "in or out":
            yield _cards_step(game, street, may_share=not later and sizes.may_share_last)
        elif not game._is_last_hand:
            is_last = not later and not street.bet
            ante_again = game.ante_every_time and not is_last
            yield steps.InOrOut(game.mutany, ante_again, punishment=False, as_in_guts=True, is_last=is_last)
            rounds = rounds[1:]
            if rounds:
                yield steps.JudgeAt(rounds[0].held.cards if len(rounds) > 1 else None)
        if street.bet:
            yield _bet(street)
            if later and not _choices_come(game, later):
                yield steps.ShowAllIns()


def _choices_come(game: "Game", streets: tuple[Street, ...]) -> bool:
    """Whether players will choose something for which they should not have seen one another's hands."""
    return game.declare or any(street.step or (game.roll_your_own and "u" in street.cards) for street in streets)


def _cards_step(game: "Game", street: Street, *, may_share: bool) -> Step:
    match street.step:
        case "discard":
            return steps.DiscardCards(street.count)
        case "pass" | "pass right":
            return steps.PassCards(street.count, to_left=street.step == "pass")
        case "show":
            return steps.ShowCards(street.count)
        case "buy":
            return steps.BuyCard(street.fee)
    if street.draw:
        return steps.DrawCards(game.max_draw)
    return steps.PickCards() if street.pick else _deal(game, street.cards, may_share=may_share)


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
    shows_all_ins = not _choices_come(game, (repeated,))
    if shows_all_ins:
        yield steps.ShowAllIns()
    yield steps.UntilTheCall(_deal(game, repeated.cards), _bet(repeated), game.call_fee, after_call, shows_all_ins)


def _no_peek(game: "Game", sizes: Sizes) -> Iterator[Step]:
    (street,) = game.streets
    yield _deal(game, street.cards)
    has_one_winner = game.split == "none" and len(game.part) < 2 and not game.mutany
    yield steps.TurnUntilAhead(_bet(street), has_one_winner, game.harem)


_MIDDLES: Final[dict[str, Callable[["Game", Sizes], Iterator[Step]]]] = {
    "streets": _streets,
    "rollercoaster": _rollercoaster,
    "bid": _bid,
    "kenosha": _kenosha,
    "no-peek": _no_peek,
}
"""What comes between the post and the showdown."""
