"""Games of secret declarations, whose losers match the pot: Rohr, rollercoaster and guts."""

from collections.abc import Sequence

from rankhands._rules import at_cards
from rankhands._rules.steps import DealAgain, InOrOut, JudgeAt, Post, UntilAllIn
from rankhands._showdown import Layer, Settlement, Strength, all_in_round, match_round, settle
from rankhands._table.betting_round import end_round
from rankhands._table.deck import cards_in
from rankhands._table.offers import FREE, Flow, Limit
from rankhands._table.payout import compare, pay_out, pots_for
from rankhands._table.state import Play
from rankhands._table.steps.betting import ante, post
from rankhands._table.steps.cards import deal


def until_all_in(play: Play, step: UntilAllIn) -> Flow[None]:
    """Hand after hand from one deck, until somebody declares all in."""
    game = play.game
    pot_stands = False
    for _ in range(step.max_hands):
        yield from _buy_in_or_sit_out(play)
        players = tuple(seat for seat in play.seats if play.stacks[seat])
        if len(players) < game.min_seats:
            play.live = players or play.live
            break
        play.new_hand(players)
        if not pot_stands:
            post(play, Post())
        if len(play.deck) < step.cards_needed(len(players)) + play.extra_for.bit_count():
            play.reshuffle(cards_in(game.deck))
        play.note("hand", None, play.pot)
        yield from deal(play, step.hand)
        if len(play.live) < 2:  # The others would not pay for an up card.
            _match(play, play.live)
            pot_stands = False
            continue
        declared = yield from _declare(play, play.live, ("out", "in", "all-in"))
        if all_in := declared["all-in"]:
            position, strengths = compare(play, all_in)
            pay_out(
                play, position, all_in_round(game, play.pot, strengths, {seat: play.stacks[seat] for seat in all_in})
            )
            return
        settlement = _match(play, declared["in"])
        pot_stands = settlement.stays or any((settlement.matches or {}).values())
    level = dict.fromkeys(play.live, Strength(0, (0,)))
    play.collect("share", settle(game, [Layer(play.pot, play.live)], level).payouts)


def judge_at(play: Play, step: JudgeAt) -> None:
    """Take up the rules of the next round."""
    play.take_up(at_cards(play.hand_game, step.cards))


def in_or_out(play: Play, step: InOrOut) -> Flow[None]:
    """One round. In rollercoaster it is only for the players who have chips to match a pot with."""
    if play.game.has_betting:
        _make_one_pot(play)
    seats = [seat for seat in play.live if play.stacks[seat] or step.as_in_guts]
    declared = yield from _declare(play, seats, ("out", "in"))
    settlement = _match(play, declared["in"], privately=not step.is_last)
    is_matched = any((settlement.matches or {}).values())
    if step.as_in_guts and not (settlement.stays or is_matched):
        play.to_come.clear()
    elif step.is_last:
        play.again_since = "stayed" if settlement.stays else "matched"
        play.skip_to(DealAgain)
    elif step.ante_again:
        ante(play)


def _make_one_pot(play: Play) -> None:
    end_round(play)
    play.collect("return", pots_for(play, play.live)[1])
    play.put_in = [0] * len(play.seats)


def _buy_in_or_sit_out(play: Play) -> Flow[None]:
    price = play.setup.buy_in
    for seat in play.seats:
        if not play.stacks[seat]:
            move = yield seat, {"sit-out": FREE, "buy-in": Limit(price, price)} if price else {"sit-out": FREE}
            if move.kind == "buy-in":
                play.stacks[seat] = price
                play.bought[seat] += price
            play.say(move.kind, seat, play.stacks[seat] or None)


def _declare(play: Play, seats: Sequence[int], words: Sequence[str]) -> Flow[dict[str, list[int]]]:
    """The seats that said each word."""
    said = yield from play.ask_at_once(seats, lambda _: dict.fromkeys(words, FREE))
    for seat, move in said.items():
        play.say(move.kind, seat)
    return {word: [seat for seat in seats if said[seat].kind == word] for word in words}


def _match(play: Play, stayed_in: Sequence[int], *, privately: bool = False) -> Settlement:
    audience = stayed_in if privately and len(stayed_in) > 1 else None
    position, strengths = compare(play, stayed_in, audience)
    settlement = match_round(play.game, play.pot, stayed_in, strengths, {seat: play.stacks[seat] for seat in play.live})
    pay_out(play, position, settlement, audience=audience)
    return settlement
