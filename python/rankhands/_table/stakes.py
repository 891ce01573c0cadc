"""A game's amounts in whole chips, and who is forced to bet what."""

from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from rankhands._base.errors import PokerError
from rankhands._base.money import to_chips
from rankhands._rules import Game, rules_of
from rankhands._rules.steps import BuyCard, UntilTheCall
from rankhands._rules.triggers import PayOrFold


class Stakes(NamedTuple):
    """What one game costs at a table of one size."""

    antes: tuple[int, ...]
    """By seat."""
    table_antes: tuple[int, ...]
    """By seat: what one player antes for everybody, which makes no side pot."""
    blinds: tuple[int, ...]
    """By seat, straddles too."""
    least_bet: int
    straddle: int
    """The largest blind, which a first raise must match under the casino rule."""
    limits: tuple[int, ...]
    """The small and the big bet under limit betting; otherwise empty."""
    bring_in: int
    call_fee: int


def big_blind_seat(game: Game, seats: int) -> int:
    """Seat 0 or 1. The other of the two posts the small blind."""
    return 0 if seats == 2 and game.heads_up_blinds == "dealer-small" else 1


@lru_cache(maxsize=256)
def stakes_at(game: Game, seats: int) -> Stakes:
    """Refuses an amount that the game uses and its chips cannot make."""

    def chips(amount: Decimal, option: str) -> int:
        try:
            return to_chips(amount, game.chip, "the price of a buy" if option == "deal" else f"option {option}")
        except PokerError as error:
            if game.chip == Game.chip:
                raise
            raise type(error)(f"{error}: set {option} to suit the chip") from None

    blinds, table_antes, big = [0] * seats, [0] * seats, 0
    if game.blinds:
        small, big = (chips(blind, "blinds") for blind in game.blinds)
        big_seat = big_blind_seat(game, seats)
        blinds[1 - big_seat], blinds[big_seat] = small, big
        table_antes[big_seat] = chips(game.big_blind_ante, "big-blind-ante")
        for seat, straddle in zip(range(2, seats), game.straddles, strict=False):
            blinds[seat] = chips(straddle, "straddles")
    button = chips(game.button_blind, "button-blind")
    blinds[-1] = max(blinds[-1], button)
    bring_in = chips(game.bring_in, "bring-in")
    casino_bet = (big or button or bring_in) if game.min_raise else 0
    if game.match_cap is not None:
        chips(game.match_cap, "match-cap")
    rules = rules_of(game)
    for block in (*rules.steps, *rules.triggers):
        if isinstance(block, BuyCard):
            chips(block.fee, "deal")
        elif isinstance(block, PayOrFold) and block.price is not None:
            chips(block.price, "pay-or-fold")
    call = rules.has(UntilTheCall)
    return Stakes(
        antes=(chips(game.ante, "ante"),) * seats,
        table_antes=tuple(table_antes),
        blinds=tuple(blinds),
        least_bet=chips(game.min_bet, "min-bet") or casino_bet or 1,
        straddle=max(blinds),
        limits=tuple(chips(bet, "stakes") for bet in game.stakes) if game.betting == "limit" else (),
        bring_in=bring_in,
        call_fee=chips(call.fee, "call-fee") if call else 0,
    )


def stakes_among(game: Game, dealt_in: tuple[int, ...], seats: int) -> Stakes:
    """The stakes when only some of the seats are dealt in. The blinds pass over the others."""
    stakes = stakes_at(game, len(dealt_in))

    def spread(amounts: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(amounts[dealt_in.index(seat)] if seat in dealt_in else 0 for seat in range(seats))

    return stakes._replace(
        antes=spread(stakes.antes), table_antes=spread(stakes.table_antes), blinds=spread(stakes.blinds)
    )
