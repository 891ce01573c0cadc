"""A deal that was played under casino options, as PHH."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Final

from rankhands._base.errors import PokerError
from rankhands._base.ids import JOKERS, TEXTS
from rankhands._base.money import to_money
from rankhands._histories.phh.variants import VARIANTS, game_of
from rankhands._rules import Game, Inversion, Rules, Trump, rules_of
from rankhands._rules.steps import Bet, DealCards, Step
from rankhands._rules.zones import UP
from rankhands._showdown import Settlement, shares_of
from rankhands._table import Deal
from rankhands._table.deal import play_of
from rankhands._table.state import Play

_MOST_LIMIT_RAISES: Final = 4
_VERBS: Final = {
    **dict.fromkeys(("check", "call", "bet", "raise"), "cc"),
    **dict.fromkeys(("discard", "stand"), "sd"),
    "fold": "f",
    "bring-in": "pb",
    "show": "sm",
}
_HOUSE_EVENTS: Final = {
    "carry": "a remainder carried from the last pot",
    "donate": "a donated ante",
    "missed-blind": "a missed blind",
    "misdeal": "a misdealt card",
}


def write_hand(deal: Deal) -> str:
    """The text of a .phh file that plays to the same stacks.

    Raises:
        PokerError: naming a house rule that PHH cannot hold.
    """
    if not deal.over or deal._called_off:
        raise PokerError("only a deal that was played to its end can be written as PHH")
    play, game = play_of(deal), deal.game
    variant = _variant(game)
    for rule in _house_rules(play):
        raise _refusal(rule)
    stakes, order = play.stakes, -1 if len(play.seats) == 2 else 1

    def money(chips: int) -> str:
        amount = to_money(chips, game.chip)
        return str(int(amount)) if _is_whole(game.chip) else f"{amount:f}"

    def array(amounts: Iterable[int]) -> str:
        return f"[{', '.join(map(money, amounts))}]"

    fields = {
        "variant": json.dumps(variant),
        "ante_trimming_status": json.dumps(game.ante_trimming and not any(stakes.table_antes)),
        "antes": array([sum(pair) for pair in zip(stakes.antes, stakes.table_antes, strict=True)][::order]),
    }
    if stakes.bring_in:
        fields["bring_in"] = money(stakes.bring_in)
    else:
        fields["blinds_or_straddles"] = array(stakes.blinds[::order])
    if stakes.limits:
        fields["small_bet"], fields["big_bet"] = map(money, stakes.limits)
    else:
        fields["min_bet"] = money(stakes.least_bet)
    actions = (words if chips is None else f"{words} {money(chips)}" for words, chips in _actions(play))
    fields |= {
        "starting_stacks": array(play.setup.stacks),
        "actions": json.dumps(list(actions)),
        "players": json.dumps(deal.players, ensure_ascii=False),
        "finishing_stacks": array(play.stacks),
    }
    return "".join(f"{name} = {value}\n" for name, value in fields.items())


def _refusal(rule: str) -> PokerError:
    return PokerError(f"PHH cannot hold {rule}")


def _is_whole(amount: Decimal) -> bool:
    return amount == amount.to_integral_value()


def _essence(game: Game) -> Rules:
    """All of a game's rules but who opens and whether a last card may be shared, which `_house_rules` looks into."""

    def plain(step: Step) -> Step:
        if isinstance(step, Bet):
            return replace(step, opener="left")
        return replace(step, may_share=False) if isinstance(step, DealCards) else step

    rules = rules_of(game)
    return replace(rules, steps=tuple(map(plain, rules.steps)), sizes=replace(rules.sizes, may_share_last=False))


def _difference(game: Game) -> str:
    """Words for why no variant has this game's rules."""
    rules = rules_of(game)
    if trump := rules.has(Trump):
        return trump.contest.name
    if inversion := rules.has(Inversion):
        return inversion.name
    if rules.wilds:
        return "wild cards"
    return "jokers" if rules.deck & JOKERS else f"{game.name}: none of its variants is dealt and won in that way"


@lru_cache(maxsize=64)
def _variant(game: Game) -> str:
    essence = _essence(game)
    alike = {game_of(code).betting: code for code in VARIANTS if _essence(game_of(code)) == essence}
    if not alike:
        raise _refusal(_difference(game))
    if game.betting not in alike:
        raise _refusal(f"{game.name} with {game.betting} betting: set betting={next(iter(alike))}")
    return alike[game.betting]


def _house_rules(play: Play) -> Iterator[str]:
    game, stakes = play.game, play.stakes
    stud = UP in play.rules.zones
    unset = {
        "raises of any size": ("min-raise", not game.min_raise and not stakes.limits),
        "remainders that carry": ("odd-chip=left", game.odd_chip == "carry"),
        "stud with no bring-in": ("bring-in", stud and not stakes.bring_in),
    }
    if rules := {rule: option for rule, (option, lacking) in unset.items() if lacking}:
        yield f"{', or '.join(rules)}: set {' and '.join(rules.values())}"
    if stud and stakes.bring_in >= stakes.limits[0]:
        yield "a bring-in as large as the small bet"
    if any(street.opener not in (("bring-in", "showing") if stud else ("blinds", "left")) for street in game.streets):
        yield "this choice of who bets first (opener)"
    if len(play.seats) == 2 and stakes.blinds[0] == stakes.blinds[1] > 0 and game.heads_up_blinds == "dealer-small":
        yield "equal blinds heads-up, with the dealer to act first"
    if not stud and not any((*stakes.antes, *stakes.blinds)):
        yield "a hand with no antes and no blinds"
    if game.ante_trimming and any(stakes.table_antes) and min(play.setup.stacks) < stakes.antes[0]:
        yield "ante trimming together with a big-blind ante"
    posted = [entry.chips for entry in play.log if entry.kind == "blind"]
    if game.full_big_blind and any(stakes.blinds) and max(stakes.blinds) not in posted:
        yield "a whole big blind for the others when its player is short (full-big-blind)"
    if stud and play.felt.board:
        yield "a shared last card without the burn cards that decide when a casino deals one"
    for entry in play.log:
        if entry.kind in _HOUSE_EVENTS:
            yield _HOUSE_EVENTS[entry.kind]
        if entry.judged and not _splits_alike(entry.judged.settlement, game):
            yield f"the odd chip of this split pot: it does not know that the smallest chip is {game.chip:f}"


def _splits_alike(settlement: Settlement, game: Game) -> bool:
    """Readers of PHH split fractions exactly, and give all that is left of a whole number to the first winner."""
    uneven = 0
    for paid in settlement.pots:
        shares = shares_of(paid.cuts).values()
        sizes = [Fraction(1, len(paid.cuts) * len(cut.seats)) for cut in paid.cuts]
        if len(shares) == 1 or all((layer.chips * size).denominator == 1 for layer in paid.layers for size in sizes):
            continue
        if game.chip != 1 or (len(paid.layers) > 1 and len(paid.cuts) > 1):
            return False
        if any(won[0] != sum(won) // len(won) + sum(won) % len(won) for won in paid.won):
            return False
        uneven += 1
    return game.join_pots or uneven < 2


def _actions(play: Play) -> Iterator[tuple[str, int | None]]:
    """The words of each action, and its chips. PHH deals a player's street at once, and draws after all discards."""
    betting = _Betting(play)
    dealt: dict[int, str] = {}
    showing: set[int] = set()  # After a stud player's first up card, each card is a street.
    for entry in play.log:
        kind, seat, chips = entry.kind, entry.seat, entry.chips
        text = "".join(TEXTS[card] for card in entry.cards)
        if kind in ("board", "up", "stand", "discard") or (kind == "down" and seat in showing):
            betting.new_round()
        if kind in ("down", "up"):
            all_dealt = seat in showing and seat in dealt
        else:
            all_dealt = kind != "shuffle" and (kind not in ("discard", "stand") or seat == min(betting.live))
        if all_dealt:
            yield from ((f"d dh p{owner + 1} {held}", None) for owner, held in sorted(dealt.items()))
            dealt.clear()
        if seat is not None and kind in ("down", "up"):
            dealt[seat] = dealt.get(seat, "") + text
            if kind == "up":
                showing.add(seat)
                betting.follow(kind, seat, 0)
        elif kind == "board":
            yield f"d db {text}", None
        elif seat is not None:
            # PHH has no raise that nobody can call. It comes back, so it is as good as a call.
            if kind in ("bet", "raise") and betting.raise_counts(seat, chips or 0):
                yield f"p{seat + 1} cbr", chips
            elif kind in _VERBS:
                yield f"p{seat + 1} {_VERBS[kind]} {text}".rstrip(), None
            betting.follow(kind, seat, chips or 0)


class _Betting:
    """Follows the chips through a deal's events."""

    def __init__(self, play: Play) -> None:
        self.live = set(play.seats)
        self._limit = bool(play.stakes.limits)
        self._play = play
        self._up_cards = [0] * len(play.seats)
        self._short_all_in = False
        self._left = list(play.setup.stacks)
        self._bets = [0] * len(play.seats)
        self._raises: list[int] = []

    def new_round(self) -> None:
        self._bets, self._raises, self._short_all_in = [0] * len(self._bets), [], False

    def raise_counts(self, seat: int, total: int) -> bool:
        """Whether anybody can call this raise. Refuses one that a casino would not allow."""
        highest = max(self._bets)
        if all(self._left[other] + self._bets[other] <= highest for other in self.live - {seat}):
            return False
        if highest - self._bets[seat] < max(self._raises, default=0):
            raise _refusal("a raise that only a short all-in reopened: set min-raise")
        if self._limit:
            self._check_size(seat, total)
        self._raises.append(total - highest)
        if self._limit and len(self._raises) > _MOST_LIMIT_RAISES:
            raise _refusal(f"more than {_MOST_LIMIT_RAISES} bets in a round (max-bets)")
        return True

    def _check_size(self, seat: int, total: int) -> None:
        """Readers of PHH know one size of bet in each round, and count every all-in as a bet."""
        game, small = self._play.game, self._play.stakes.limits[0]
        if game.open_pair_big_bet and self._up_cards[seat] == 2 and total - max(self._bets) > small:
            raise _refusal("the big bet on an open pair (open-pair-big-bet)")
        if game.half_bet_rule and self._short_all_in:
            raise _refusal("a raise of an all-in under the half-bet rule (half-bet-rule)")
        self._short_all_in = total == self._left[seat] + self._bets[seat]

    def follow(self, kind: str, seat: int, chips: int) -> None:
        if kind == "fold":
            self.live.remove(seat)
        elif kind == "up":
            self._up_cards[seat] += 1
        elif kind in ("ante", "return"):
            self._left[seat] -= chips if kind == "ante" else -chips
        elif kind in ("blind", "bring-in", "call", "bet", "raise"):
            added = chips - self._bets[seat] if kind in ("bet", "raise") else chips
            self._bets[seat] += added
            self._left[seat] -= added
