"""`score` and `rank` of one hand that has a board or a game. It needs no NumPy."""

from collections.abc import Iterator
from functools import partial

from rankhands import _core
from rankhands._arrays.seating import HAND_LABEL, dealt_order, is_ids, sides_in, tile_judge
from rankhands._base.errors import PokerError
from rankhands._cards import Cards, HandLike, WildLike, read_hands
from rankhands._hands import RANKINGS, Hand, Ranking, rank_ids, ranking_named, read_rule, score_mask
from rankhands._rules import FollowedWilds, Game, GameLike, Holding, Rules, Tableau, load_game, rules_of
from rankhands._showdown.boards import split_boards
from rankhands._showdown.position import followed
from rankhands._showdown.strength import Judge
from rankhands._showdown.validator import BOARD_LABEL, as_written, count_of, read_dealt, validate_hand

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
    if rules.has(FollowedWilds) and (rules.sizes.board_stands_for_rivals or not rules.sizes.up_cards_tell_all):
        raise PokerError(f"a hand in {chosen.name} does not show which rank follows, so it has no score on its own")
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
    rules, hand, boards = _read(chosen, cards, board)
    masks_tell_all = sides_in(rules) == 1 and len(rules.piles) == 1 and not rules.has(FollowedWilds)
    # A game that is read from a file is a new object each time, and the file may change.
    if masks_tell_all and (isinstance(game, Game) or load_game(game) is load_game(game)):
        _core.remember_deal(ranking, wild, game, hand.mask, boards[0].mask, tile_judge(rules, 1).score_alone)
    return _judge(rules, hand, boards).strengths()[0].scores[0]


def rank_dealt(cards: HandLike, ranking: str, wild: WildLike, board: HandLike | None, game: GameLike | None) -> Hand:
    """`rank`."""
    if game is None:
        rule = read_rule(ranking, wild)
        hand, shared = read_hands(_owners(cards, board))
        return rank_ids(hand.ids + shared.ids, *rule)
    rules, hand, boards = _read(game_with(game, ranking, wild), cards, board)
    contest = rules.contests[0]
    assert isinstance(contest.ranking, Ranking)
    best = _judge(rules, hand, boards).best_hand(0, contest)
    return best or Hand(0, contest.ranking.name, _NO_LOW.category, _NO_LOW.description, (), ())


def _score_together(ranking: int, wild: int, hand: int, board: int) -> int:
    return score_mask(hand | board, ranking, wild)


def _owners(cards: HandLike, board: HandLike | None) -> list[tuple[str, HandLike]]:
    return [(HAND_LABEL, cards), (BOARD_LABEL, "" if board is None else board)]


def _read(game: Game, cards: HandLike, board: HandLike | None) -> tuple[Rules, Cards, list[Cards]]:
    hand, *boards = read_dealt(game, [(HAND_LABEL, cards), *split_boards(game, board)])
    if not isinstance(cards, Iterator) and is_ids(cards):
        hand = hand._replace(down=dealt_order(rules_of(game)))
    count = count_of(as_written(hand), 0, rules_of(game).sizes.extra_for)
    fit = validate_hand(game, HAND_LABEL, count, [count_of(as_written(shared)) for shared in boards])
    return rules_of(fit.game), hand, boards


def _judge(rules: Rules, hand: Cards, shared: list[Cards]) -> Judge:
    down, up = as_written(hand)
    if rules.turned_cards_decide:
        holding = Holding((), up or down)
    elif rules.down_cards_matter:
        holding = Holding(down, up)
    else:
        holding = Holding(hand.ids) if any(rules.sizes.own) else Holding((), hand.ids)
    boards = {name: cards.ids for name, cards in zip(rules.boards, shared, strict=True)}
    return Judge(rules, Tableau([holding], boards, followed(rules, [holding], boards)), [0])
