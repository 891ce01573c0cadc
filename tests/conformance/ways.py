"""Every way of asking who wins, each held to the brute force."""

import random
from dataclasses import replace
from itertools import accumulate

import numpy as np
import pytest

import rankhands as rh
from rankhands._hands.kernel import using
from tests import reference
from tests.batch.tables import batch
from tests.conformance.positions import (
    Position,
    brute_rules,
    in_round,
    random_options,
    random_positions,
    rounds_of,
)
from tests.showdown import brute
from tests.showdown.deals import load, path_of


def check_every_way(spec, rows=4, seed=""):
    rng = random.Random(spec + seed)
    options = random_options(rng, spec)
    game = load(spec, **options)
    positions = random_positions(rng, spec, options, rows // 2 if brute_rules(spec).use == "omaha" else rows)
    expected = [position.shares() for position in positions]

    for position, shares in zip(positions, expected, strict=True):
        assert by_showdown(game, position) == shares, position
    for kernel in rh.kernels():
        with using(kernel):
            assert by_showdown_many(game, positions) == close_to(expected), (kernel, positions)
    assert by_batch(spec, options, positions) == [winners(each) for each in expected], positions

    (position,) = random_positions(rng, spec, options, 1, plain=True)
    assert by_ids(game, position) == close_to([position.shares()]), position
    if early := at_an_earlier_street(rng, position):
        assert by_showdown_many(game, [early]) == close_to([early.shares()]), early
    check_equity(rng, game, position)
    check_table(rng, spec, load(spec, jokers=options["jokers"]))


def close_to(rows):
    return pytest.approx(np.array(rows, float), abs=1e-12)


def winners(shares):
    return {f"p{seat}" for seat, share in enumerate(shares) if share}


def by_showdown(game, position):
    """The reasons are asked for too, so that every game is seen to have words."""
    texts = {name: text for name, text in position.texts.items() if text}
    result = rh.showdown(game, texts, board=position.board_text, **position.spoken)
    assert all(f" to {name}: " in str(result) for name in result.winners)
    return [result.shares.get(name, 0) for name in position.hands]


def spoken_columns(positions):
    """What was said, as `showdown_many` takes it."""
    said, columns = [position.spoken for position in positions], {}
    if "declared" in said[0]:
        columns["declared"] = [[each["declared"].get(name, "") for each in said] for name in positions[0].hands]
    if "follows" in said[0]:
        columns["follows"] = [each["follows"] for each in said]
    return columns


def by_showdown_many(game, positions):
    seats = [[position.texts[name] for position in positions] for name in positions[0].hands]
    boards = [position.board_text for position in positions]
    return rh.showdown_many(game, seats, board=boards, **spoken_columns(positions)).shares


def at_an_earlier_street(rng, position):
    """The same deal with shorter boards, if a hand can be made with those."""
    rules = position.rules
    if rules.use == "punjab" or not rules.board:
        return None
    fewest = 0 if rules.use != "omaha" else rules.board if rules.lines else 3
    if not (sizes := [size for size in accumulate(rules.streets[:-1], initial=0) if size >= fewest]):
        return None
    size = rng.choice(sizes)
    return replace(position, board=[card for each in brute.boards_in(rules, position.board) for card in each[:size]])


def by_ids(game, position):
    """Ids stand in the order dealt, where a card that is shown counts as dealt then. Extra cards come last."""
    letters = "duuuu" if "show" in game.deal else [letter for letter in game.deal.split("(b")[0] if letter in "dufp"]
    rows = np.full((1, len(position.hands), max(len(down + up) for down, up in position.hands.values())), 255, np.uint8)
    for seat, (down, up) in enumerate(position.hands.values()):
        piles = {True: iter(down), False: iter(up)}
        order = [*letters, *letters[-1:] * 26][: len(down) + len(up)]
        rows[0, seat, : len(order)] = [next(piles[letter == "d"]) for letter in order] if up else down
    board = np.array([position.board], np.uint8) if position.board else ""
    return rh.showdown_many(game, rows, board=board, **spoken_columns([position])).shares


def by_batch(spec, options, positions):
    names, said = list(positions[0].hands), spoken_columns(positions)
    columns = {name: [position.texts[name] for position in positions] for name in names}
    columns["board"] = [position.board_text for position in positions]
    flags = [f"--hand={name}" for name in names] + [f"--set={key}={value}" for key, value in options.items()]
    for name, words in zip(names, said.get("declared", ()), strict=False):
        columns[f"{name} says"] = words
        flags.append(f"--declared={name} says")
    if "follows" in said:
        columns["follows"] = said["follows"]
        flags.append("--follows=follows")
    table = "".join(",".join(row) + "\n" for row in [columns, *zip(*columns.values(), strict=True)])
    return winners_in(batch(table, "--game", path_of(spec), "--board", "board", *flags))


def winners_in(ran):
    return [set(filter(None, names.split("+"))) for names in ran.column("winner")]


def check_equity(rng, game, position):
    """One card is hidden, and all but three of the cards that it could be are dead. Cards speak."""
    position = replace(position, rules=replace(position.rules, declared=()))
    piles = [position.board, *(pile for hand in position.hands.values() for pile in hand)]
    used = [card for pile in piles for card in pile]
    unused = [card for card in range(54) if reference.mask([card]) & game.deck and card not in used]
    rng.shuffle(unused)
    brings = position.rules.extra_for.__contains__  # None of the three is a card that would bring another.
    unused.sort(key=brings)
    if "follows" in position.spoken:  # That is the rank so far, which a card that is still to come up would change.
        piles = [down or up for down, up in position.hands.values()]
    pile, at = rng.choice([(pile, at) for pile in piles for at, card in enumerate(pile) if not brings(card)])
    possible, dead, outcomes = [pile[at], *unused[:2]], reference.text(unused[2:]), []
    for pile[at] in possible:
        outcomes.append(position.shares())
    pile[at] = None

    def text(cards):
        return " ".join("??" if card is None else reference.TEXTS[card] for card in cards)

    players = [
        f"({text(down)}) {text(up)}" if down and up else text(down or up) for down, up in position.hands.values()
    ]
    board, said = brute.board_text(position.rules, position.board, text), position.spoken
    expected = close_to([np.mean(np.array(outcomes, float), axis=0)])
    odds = rh.equity(players, game, board=board, dead=dead, exact=True, threads=1, **said)
    assert np.array([odds.equity]) == expected, position
    for rows in (1, 130):  # Many rows are dealt by another loop than one is.
        many = rh.equity_many([[hand] * rows for hand in players], game, board, dead, exact=True, threads=1, **said)
        assert many.equity == close_to([odds.equity] * rows), position


def check_table(rng, spec, game):
    """Nobody folds, and the last showdown is judged again from what the players can see.

    Where the pot may stay, there is one hand that it can stay from, and one after.
    """
    names, rules, declared = [f"p{seat}" for seat in range(3)], brute_rules(spec), {}
    if rules.stays or game.hand_to_open or (rules.matched and "(" in game.deal):
        game = rh.game(game, max_hands=2)
    deal = rh.Table(dict.fromkeys(names, "500.00"), seed=rng.getrandbits(32)).deal(game)
    while not deal.over:
        view = deal.view(deal.to_act)
        kinds = {choice.kind for choice in view.legal}
        if "declare high" in kinds:
            declared[deal.to_act] = rng.choice(["high", "low", "both"])
            deal.act(f"declare {declared[deal.to_act]}")
            continue
        wanted = ["all-in", "in"] if "in" in kinds else ["cheese", "check", "call", "pay"]
        deal.act(next((kind for kind in wanted if kind in kinds), None) or view.random_action(rng))
    result = deal.showdowns[-1]
    ended_early = bool(rounds_of(spec)) and result.game.cards in rounds_of(spec)[:-1]
    view = deal.view(names[0] if ended_early else None)  # An early round is seen only by those who were in it.
    cards = iter(reference.ids(" ".join(card for card in visible(view) if card != "??")))

    def ids(texts):
        return [next(cards) for card in texts if card != "??"]

    hands = {name: (ids(view.down[name]), ids(view.up[name])) for name in names}
    board = [card for each in view.boards for card in ids(each)]
    if rounds := rounds_of(spec):
        rules = in_round(spec, result.game.cards or rounds[-1])
    if result.game.max_hands == 1:
        rules = replace(rules, needs=(), needs_card=None, stays=False)
    if rules.follow_the_queen and rules.order_is_lost:
        rules = replace(rules, follower=reference.ids(f"{view.follows}s")[0] if view.follows else None)
    position = Position(replace(rules, declared=tuple(declared.items())), hands, board)
    if len(result.pots[0].eligible) == 1:  # In no peek the others were put out, so the last must be the best showing.
        wilds_change = rules.harem or rules.follow_the_queen or rules.little_ones
        assert rules.no_peek
        assert wilds_change or winners(replace(position, unturned=True).shares()) == {*result.winners}
    else:
        assert list(result.shares.values()) == position.shares(result.pots[0].eligible), position


def visible(view):
    return [card for cards in (*(view.cards[name] for name in view.players), *view.boards) for card in cards]
