"""`score` and `rank` of one hand that has a board or a game. It needs no NumPy."""

from functools import partial

from rankhands import _core
from rankhands._arrays.seating import HAND_LABEL, sides_in, tile_judge, validate_alone
from rankhands._base.errors import PokerError
from rankhands._cards import Cards, HandLike, WildLike, read_hands
from rankhands._hands import RANKINGS, Hand, Ranking, rank_ids, ranking_named, read_rule, score_mask
from rankhands._rules import BOARD, Game, GameLike, Holding, Rules, Tableau, load_game, rules_of
from rankhands._showdown.strength import Judge
from rankhands._showdown.validator import BOARD_LABEL, as_written, count_of, read_dealt

_NO_LOW = rank_ids([44], RANKINGS["eight-or-better"], 0)


def game_with(game: GameLike, ranking: str, wild: WildLike) -> Game:
    """A game with `ranking` and `wild` as its options of those names: the wilds join its own."""
    options: dict[str, object] = {} if wild is None else {"wild": wild}
    if ranking is not _core.UNSTATED_RANKING:
        options["ranking"] = ranking_named(ranking).name
    chosen = load_game(game, **options)
    rules = rules_of(chosen)
    if "ranking" in options and (rules.sizes.judged_early or rules.contests[0].ranking != ranking_named(ranking)):
        raise PokerError(f"the ranking of {chosen.name} changes with each round: set its options ranking and low")
    return chosen


def score_dealt(cards: HandLike, ranking: str, wild: WildLike, board: HandLike | None, game: GameLike | None) -> int:
    """`score`. It tells the core how to score the next hand of these sizes without coming here."""
    if game is None:
        found, wilds = read_rule(ranking, wild)
        hand, shared = read_hands(_owners(cards, board))
        scorer = partial(_score_together, found.code, wilds)
        _core.remember_deal(ranking, wild, game, hand.mask, shared.mask, scorer)
        return scorer(hand.mask, shared.mask)
    chosen = game_with(game, ranking, wild)
    rules, hand, shared = _read(chosen, cards, board)
    # A game that is read from a file is a new object each time, and the file may change.
    if sides_in(rules) == 1 and (isinstance(game, Game) or load_game(game) is load_game(game)):
        _core.remember_deal(ranking, wild, game, hand.mask, shared.mask, tile_judge(rules, 1).score_alone)
    return _judge(rules, hand, shared).strengths()[0].scores[0]


def rank_dealt(cards: HandLike, ranking: str, wild: WildLike, board: HandLike | None, game: GameLike | None) -> Hand:
    """`rank`."""
    if game is None:
        rule = read_rule(ranking, wild)
        hand, shared = read_hands(_owners(cards, board))
        return rank_ids(hand.ids + shared.ids, *rule)
    rules, hand, shared = _read(game_with(game, ranking, wild), cards, board)
    contest = rules.contests[0]
    assert isinstance(contest.ranking, Ranking)
    best = _judge(rules, hand, shared).best_hand(0, contest)
    return best or Hand(0, contest.ranking.name, _NO_LOW.category, _NO_LOW.description, (), ())


def _score_together(ranking: int, wild: int, hand: int, board: int) -> int:
    return score_mask(hand | board, ranking, wild)


def _owners(cards: HandLike, board: HandLike | None) -> list[tuple[str, HandLike]]:
    return [(HAND_LABEL, cards), (BOARD_LABEL, "" if board is None else board)]


def _read(game: Game, cards: HandLike, board: HandLike | None) -> tuple[Rules, Cards, Cards]:
    hand, shared = read_dealt(game, _owners(cards, board))
    fit = validate_alone(game, HAND_LABEL, count_of(as_written(hand)), [count_of(as_written(shared))])
    return rules_of(fit.game), hand, shared


def _judge(rules: Rules, hand: Cards, board: Cards) -> Judge:
    down, up = as_written(hand)
    holding = Holding((), up or down) if rules.turned_cards_decide else Holding(down, up)
    return Judge(rules, Tableau([holding], {BOARD.name: board.ids}), [0])
