"""Games of secret declarations, whose losers match the pot: Rohr and rollercoaster."""

from collections.abc import Sequence

from rankhands._rules import at_cards, rules_of
from rankhands._rules.steps import InOrOut, JudgeAt, Post, UntilAllIn
from rankhands._showdown import Layer, Settlement, Strength, all_in_round, match_round, settle
from rankhands._table.deck import cards_in
from rankhands._table.payout import compare, pay_out
from rankhands._table.state import Play
from rankhands._table.steps.betting import post
from rankhands._table.steps.cards import deal
from rankhands._table.turns import FREE, Flow, Limit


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
        play.live = players
        play.history.clear()
        play.felt.clear()
        if not pot_stands:
            post(play, Post())
        if len(play.deck) < step.cards_needed(len(players)):
            play.reshuffle(cards_in(game.deck))
        play.note("hand", None, play.pot)
        deal(play, step.hand)
        declared = yield from _declare(play, players, ("out", "in", "all-in"))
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
    play.game = at_cards(play.setup.game, step.cards)
    play.rules = rules_of(play.game)


def in_or_out(play: Play, step: InOrOut) -> Flow[None]:
    """One round, for the players who have chips to match a pot with."""
    declared = yield from _declare(play, [seat for seat in play.live if play.stacks[seat]], ("out", "in"))
    _match(play, declared["in"], privately=True)
    if step.ante_again:
        post(play, Post())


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
    """The seats that said each word. Nothing is recorded until all of them have spoken."""
    said = {}
    for seat in seats:
        said[seat] = (yield seat, dict.fromkeys(words, FREE)).kind
    for seat, word in said.items():
        play.say(word, seat)
    return {word: [seat for seat in seats if said[seat] == word] for word in words}


def _match(play: Play, stayed_in: Sequence[int], *, privately: bool = False) -> Settlement:
    audience = stayed_in if privately and len(stayed_in) > 1 else None
    position, strengths = compare(play, stayed_in, audience)
    settlement = match_round(play.game, play.pot, stayed_in, strengths, {seat: play.stacks[seat] for seat in play.live})
    pay_out(play, position, settlement, audience=audience)
    return settlement
