"""Another hand, when a pot stayed or was matched."""

from rankhands._rules.game import last_hand
from rankhands._rules.steps import DealAgain, Post
from rankhands._table.deck import cards_in
from rankhands._table.stakes import stakes_among
from rankhands._table.state import Play


def deal_again(play: Play, step: DealAgain) -> None:
    """Shuffle, and put all the steps to come again for those who did not fold."""
    if play.again_since is None:
        return
    posts = play.again_since == "stayed" or step.ante_after_match
    play.hand_number += 1
    if play.hand_number == step.max_hands:
        play.hand_game = last_hand(play.hand_game)
    play.take_up(play.hand_game)
    play.new_hand(tuple(sorted({*play.live, *play.beaten_by})))
    play.stakes = stakes_among(play.game, play.live, len(play.seats))
    play.reshuffle(cards_in(play.game.deck))
    play.note("hand", None, play.pot)
    play.to_come.extend(later for later in play.rules.steps if posts or not isinstance(later, Post))
