"""What cards are worth while a hand is still in play: those that are showing, and those that a player knows."""

from rankhands._base.ids import mask_of
from rankhands._hands import RANKINGS, Ranking
from rankhands._rules import Holding, Tableau
from rankhands._rules.wilds import NO_WILDS, LowestCardWilds
from rankhands._showdown import score_with
from rankhands._table.state import Play
from rankhands._table.wilds import followed


def score_showing(play: Play, seat: int, ranking: Ranking) -> int:
    """The score of a player's up cards. A wild rank that hangs on their down cards does not count."""
    felt, rules = play.felt, play.rules
    cards, wilds = felt.showing(seat), NO_WILDS
    if rules.wilds:
        tableau = Tableau([Holding((), cards)], felt.boards, followed(rules, felt.up_order))
        for rule in rules.wilds:
            if not isinstance(rule, LowestCardWilds):
                wilds = rule.apply(wilds, tableau, 0)
    return score_with(mask_of(cards), ranking, wilds)


def score_held(play: Play, seat: int) -> int:
    """The score of a player's own cards and the shared ones, by the game's ranking. The best board counts."""
    felt, rules = play.felt, play.rules
    down, up = hand = felt.hands[seat]
    wilds = rules.wilds_for(Tableau([hand], felt.boards, followed(rules, felt.up_order)), 0)
    masks = [mask_of((*down, *up, *board)) for board in felt.boards.values() or [()]]
    return max(score_with(mask, RANKINGS[play.game.ranking], wilds) for mask in masks)
