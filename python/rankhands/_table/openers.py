"""Who bets first."""

from rankhands._base.ids import JOKER_IDS
from rankhands._hands import RANKINGS
from rankhands._rules.qualifiers import need_of
from rankhands._rules.streets import Opener
from rankhands._table.scores import score_showing
from rankhands._table.state import Play


def first_to_bet(play: Play, opener: Opener) -> int:
    """The seat that opens a betting round. If that player cannot bet, the turn goes left."""
    if opener == "left":
        return 0
    if opener == "dealer":
        return play.dealt_in[-1]
    if opener == "blinds":
        seats, bets = play.dealt_in, play.bets
        if play.setup.missed_blinds:  # Such a blind is live, but does not move the first turn.
            bets = list(map(min, bets, play.stakes.blinds))
        dealer_is_small = len(seats) == 2 and play.game.blinds and play.game.heads_up_blinds == "dealer-small"
        return seats[1] if dealer_is_small and bets[seats[0]] == bets[seats[1]] else after_the_blinds(bets)
    showing = hands_showing(play)
    if opener == "bring-in":
        # The worse of two equal cards is the lower suit, or the higher one in a game for low.
        order = -1 if RANKINGS[play.game.ranking].low else 1
        return min(showing, key=lambda seat: (showing[seat], order * _top_card(play, seat)[0]))
    if play.stakes.bring_in:
        return max(showing, key=showing.__getitem__)
    return max(showing, key=lambda seat: (showing[seat], _top_card(play, seat)))


def hands_showing(play: Play) -> dict[int, int]:
    """The score of each live player's up cards. A forehead card is not showing: its owner would learn from it."""
    ranking = RANKINGS[play.game.ranking]
    return {seat: score_showing(play, seat, ranking) for seat in play.live}


def has_open_pair(play: Play) -> bool:
    """Whether this is fourth street in a game for high, and a live player shows a pair. Wilds count."""
    down, up = play.felt.hands[play.live[0]]
    if len(down) < 2 or len(up) != 2 or any(part.ranking and part.ranking.low for part in play.game.parts):
        return False
    pair = need_of("pair", RANKINGS[play.game.ranking])
    return pair is not None and max(hands_showing(play).values()) >= pair.score


def after_the_blinds(bets: list[int]) -> int:
    """The seat to the left of the largest blind, or of the last of several."""
    largest = 0
    for seat, bet in enumerate(bets):
        if bet >= bets[largest]:
            largest = seat
    return (largest + 1) % len(bets)


def _top_card(play: Play, seat: int) -> tuple[int, int]:
    """The suit and the rank of the highest printed card showing."""
    shift = RANKINGS[play.game.ranking].aces_low
    cards = [(((card >> 2) + shift) % 13, card & 3) for card in play.felt.showing(seat) if card not in JOKER_IDS]
    rank, suit = max(cards, default=(-1, -1))
    return suit, rank
