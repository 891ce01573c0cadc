"""Steps that bring cards: a deal, several runs of the last cards, and a pick."""

from collections import deque

from rankhands._hands import RANKINGS
from rankhands._rules import BOARD, FollowedWilds, Zone
from rankhands._rules.steps import DealCards, PickCards, Runs, ShowCards
from rankhands._rules.zones import UP
from rankhands._table.offers import Flow, Limit
from rankhands._table.scores import score_showing
from rankhands._table.state import Play
from rankhands._table.steps.at_once import show_cards
from rankhands._table.steps.triggers import fire


def deal(play: Play, step: DealCards, seats: tuple[int, ...] | None = None) -> Flow[None]:
    """Deal to these seats, or else to all the live ones."""
    if step.may_share and _runs_short(play, step):
        play.deal(BOARD, 1)
        return
    for place, (zone, count) in enumerate(step.runs):
        if zone.owner == "table":
            _share(play, step, zone, count)
        elif zone is UP and _come_singly(play, step, count):
            yield from _up_cards(play, step, count, step.runs[place + 1 :])
            if len(play.live) < 2:
                return
        else:
            play.deal(zone, count, seats or play.live)


def _runs_short(play: Play, step: DealCards) -> bool:
    extra = play.extra_for.bit_count() if step.runs[0][0] == UP else 0
    return len(play.deck) < len(play.live) + extra


def _come_singly(play: Play, step: DealCards, count: int) -> bool:
    """Whether each up card may be chosen, fire a trigger, or change what is wild."""
    return step.rolled or bool(play.rules.triggers) or (count > 1 and play.rules.has(FollowedWilds) is not None)


def _share(play: Play, step: DealCards, zone: Zone, count: int) -> None:
    rivals = len(play.dealt_in) - 1 if step.less_rivals else 0
    if count > rivals:
        play.deal(zone, count - rivals)


def _up_cards(play: Play, step: DealCards, count: int, later: tuple[tuple[Zone, int], ...]) -> Flow[None]:
    """Each up card is dealt with before the next one comes."""
    for laps_left in reversed(range(count)):
        seats = play.live
        after_this_lap = DealCards(((UP, laps_left), *later)).cards_needed(len(seats))
        if step.rolled and len(seats) > 1:
            play.undealt = after_this_lap
            play.deal(play.rules.down, 1, seats)
            yield from show_cards(play, ShowCards(1))
            continue
        for served, seat in enumerate(seats, 1):
            if len(play.live) > 1:
                play.undealt = after_this_lap + len(seats) - served
                play.deal(UP, 1, (seat,))
                yield from fire(play, seat, play.felt.hands[seat].up[-1])
    play.undealt = 0


def runs(play: Play, step: Runs) -> None:
    """Deal all the shared cards that are still to come, run by run, if the betting is over."""
    if play.can_bet() or any(play.bets):
        return
    deals = [later for later in play.to_come if isinstance(later, DealCards)]
    times = min(step.times, len(play.deck) // sum(each.cards_needed(0) for each in deals))
    done = (Runs, DealCards) if times > 1 else Runs
    play.to_come = deque(later for later in play.to_come if not isinstance(later, done))
    if times < 2:
        return
    start = play.felt.this_run
    for number in range(1, times + 1):
        if number > 1:
            play.felt.run_again(start)
        play.note("run", number=number)
        for each in deals:
            for zone, count in each.runs:
                _share(play, each, zone, count)


def pick(play: Play, step: PickCards) -> Flow[None]:
    """A card for each player is turned up, and the lowest hand showing takes first.

    The cards count as dealt from the dealer's left, in whatever order they are taken.
    """
    felt, low = play.felt, RANKINGS["ace-to-five"]
    order = sorted(play.live, key=lambda seat: -score_showing(play, seat, low))
    felt.middle = play.deck.turn(len(order))
    felt.expose(felt.middle)
    play.note("middle", cards=felt.middle)
    before, taken = felt.up_order, {}
    for seat in order:
        move = yield seat, {"take": Limit(1, 1, felt.middle)}
        felt.middle = tuple(card for card in felt.middle if card not in move.cards)
        felt.give_face_up(seat, move.cards)
        taken[seat] = move.cards[0]
        felt.up_order = before + tuple(taken[taker] for taker in sorted(taken))
        play.say("take", seat, cards=move.cards)
        yield from fire(play, seat, taken[seat])
        if len(play.live) < 2:
            break
    felt.middle = ()
