"""Refusals about who wins: parts, the cards that they use, and what they are combined with."""

import re
from collections.abc import Iterator

from rankhands._base.errors import shown
from rankhands._cards import wild_mask
from rankhands._hands import RANKINGS, Ranking
from rankhands._rules import values
from rankhands._rules.contests import CardRanking
from rankhands._rules.game import Game, rules_of, shape_at
from rankhands._rules.options import OPTIONS
from rankhands._rules.parts import CARD_RANKINGS, PartTerms, terms_of
from rankhands._rules.qualifiers import need_of
from rankhands._rules.ways_to_win import OWN_ONLY, board_number, lines_of, parts_of


def part_faults(game: Game) -> Iterator[str]:
    """Faults in the parts as they are written."""
    if game.split != "none" and len(game.part) > 1:
        yield "split has no meaning beside several [[part]] tables: set it to none, and write every part"
    if game.board_names and game.boards != len(values.items(game.board_names)):
        yield f"board-names is {game.board_names}, but boards is {game.boards}: give a name for each"
    named = {"follow-the": game.follow_the, "extra-card": game.extra_card, "card-to-win": game.card_to_win}
    for key, cards in named.items():
        if cards and not wild_mask(cards) & game.deck:
            yield f"{key} is {shown(cards)}, which has no rank and suit, or is not in the deck"
    for number, table in enumerate(game.part, 1):
        yield from (f"part {number} {fault}" for fault in _written_faults(game, terms_of(table)))
    parts = parts_of(game)
    for board in range(1, game.boards + 1):
        first = next((part for part in parts if part.board in (0, board)), None)
        if first is None:
            yield f"no part is played on board {board}"
        elif first.ranking in CARD_RANKINGS:
            yield "the first part must be won by a hand, since it is the one that is played when nobody claims any"
    for part in parts:
        if part.needs and (part.ranking in CARD_RANKINGS or not need_of(part.needs, RANKINGS[part.ranking])):
            yield f"{part.name} needs {part.needs}, which has no meaning in a part that is ranked {part.ranking}"


def _written_faults(game: Game, part: PartTerms) -> Iterator[str]:
    if part.needs_card and not wild_mask(part.needs_card):
        yield f"needs the card {shown(part.needs_card)}, which has no rank and suit"
    if part.ranking not in CARD_RANKINGS and (part.cards or part.aces):
        yield "is won by a hand, so cards and aces have no meaning in it: they are for high-card and low-card"
    if part.ranking in CARD_RANKINGS and (values.exact_counts(part.use) or values.most_own(part.use)):
        yield f"is won by one card, so use = {part.use} has no meaning in it"
    if part.use in ("table", "others") and part.use != game.use:
        yield f"has use = {part.use}, which changes how the whole game is dealt: set it above the parts"
    if part.board_name and not board_number(game, part.board_name):
        yield f"is on the board {shown(part.board_name)}, which the option board-names does not name"
    if part.board > game.boards:
        yield f"is on board {part.board}, but the option boards is {game.boards}"
    if part.lines and (part.use or ("down" if part.ranking in CARD_RANKINGS else game.use)) in OWN_ONLY:
        yield "uses no shared cards, so lines have no meaning in it"


def use_faults(game: Game) -> Iterator[str]:
    """Parts that ask for cards which the game, in this round, has not dealt."""
    shape = shape_at(game, 1)
    if game.use == "others" and not re.fullmatch(r"f( [|/] )?b+( \|)?", game.deal):
        yield "use = others needs one forehead card and then one street of shared cards, as in f | bbbbb |"
    if game.use == "table" and (not shape.up or set("bf") & set(game._letters) or game.mechanism == "kenosha"):
        yield "use = table needs a fixed number of up cards, and no shared or forehead cards"
    is_plain = game.mechanism == "streets"
    for part in parts_of(game):
        lines = lines_of(game, part)
        for line in lines:
            if not line.places:
                yield f"{part.name} uses the line {shown(line.name)}, which the option lines does not name"
            if max(line.places) >= game._rounds[-1].held.board:
                yield f"the line {shown(str(line))} goes past the {game._rounds[-1].held.board} shared cards"
            if game.use == "others":
                yield "lines have no meaning where the number of shared cards depends on the number of players"
        shared = min((sum(place < shape.board for place in line.places) for line in lines), default=shape.board)
        exactly = values.exact_counts(part.use)
        if (exactly or values.most_own(part.use)) and not is_plain:
            yield f"use = {part.use} needs plain streets, not the {game.mechanism} mechanism"
        if exactly and game.use == "others":
            yield f"use = {part.use} has no meaning where players cannot use their own cards"
        if exactly and (shape.own < exactly[0] or shared < exactly[1]):
            where = " in every line" if lines else ""
            yield (
                f"use = {part.use} needs {exactly[0]} own and {exactly[1]} shared cards{where},"
                f" but there are {shape.own} and {shared}"
            )
        if part.ranking in CARD_RANKINGS and part.use == "down" and not shape.down:
            yield "a down card wins half of the pot, but none is dealt"
        if (part.use == "down" and not shape.down) or (part.use == "up" and not shape.up):
            yield f"use = {part.use} has no meaning where players have no {part.use} cards"
        if part.needs_card and not shape.down:
            yield f"{part.name} needs a down card, but players have none"
        is_by_hand = part.ranking not in CARD_RANKINGS
        if game.mechanism == "no-peek" and (part.needs_card or (is_by_hand and part.use in ("down", "up"))):
            yield "down and up cards have no meaning in no peek, where any card may be turned"


def winner_faults(game: Game) -> Iterator[str]:
    """Rankings, wilds and ways to pay that have no meaning together."""
    rules = rules_of(game)
    rankings = [contest.ranking for contest in rules.contests if isinstance(contest.ranking, Ranking)]
    is_low = RANKINGS[game.ranking].low if game.mechanism == "rollercoaster" else rankings[0].low
    if is_low and game.split == "low":
        yield "hi-lo has no meaning in a game that is already played for low"
    if is_low and game.harem and not game.ranking_by_round:
        yield "harem has no meaning in a game that is played for low"
    if len(rules.contests) > 1 and (game.mechanism in ("rohr", "rollercoaster") or game._rounds[0].in_or_out):
        yield f"{'hi-lo' if game.split == 'low' else 'a split'} has no meaning where pots are matched"
    if game.mechanism in ("rohr", "rollercoaster") and game.part:
        yield "[[part]] has no meaning in Rohr and rollercoaster, which say for themselves who wins"
    if game.mutany and game.mechanism == "rohr":
        yield "mutany has no meaning in Rohr, where the losers of an all-in pay the best hand"
    if game.mechanism == "kenosha" and RANKINGS[game.ranking].low:
        yield "the call needs a pair of jacks, which has no meaning in a game that is played for low"
    if game.mechanism == "rollercoaster" and is_low:
        yield "its rounds go high and low in turn, so set low, not ranking"
    has_wilds = game.wild_mask or game.jokers or rules.wilds_change
    for each in (RANKINGS[game.ranking], *rankings, *([RANKINGS[game.low]] * OPTIONS["low"].scope.holds(game))):
        if has_wilds and not each.wilds:
            yield f"wild cards and jokers have no meaning in {each.name}"
        if RANKINGS[game.ranking].deck & ~each.deck:
            yield f"{each.name} has no meaning with a whole deck: make it the game's own ranking"
    if game.declare:
        yield from _declare_faults(game)
    yield from _claim_faults(game)


def _declare_faults(game: Game) -> Iterator[str]:
    for board in range(game.boards):
        rankings = [contest.ranking for contest in rules_of(game).contests if contest.group == board]
        if len(rankings) != 2 or {each.low for each in rankings if isinstance(each, Ranking)} != {False, True}:
            yield "declare has no meaning unless the pot is split between one high hand and one low hand"


def _claim_faults(game: Game) -> Iterator[str]:
    contests = rules_of(game).contests
    if game.split.endswith("-card"):
        if not wild_mask(game.split_cards or None) or not game.split_name:
            yield "a down card wins half of the pot, but split-cards or split-name is empty"
        if game.split_name == parts_of(game)[0].name:
            yield f"split-name is {game.split_name}, which is what the other half is called"
    names = [contest.name for contest in contests]
    for contest in contests:
        if names.count(contest.name) > 1:
            yield f"two parts are called {shown(contest.name)}: give each a name of its own"
        if contest.needs_card and not contest.needs_card & game.deck:
            yield f"{contest.name} needs a card that is not in the deck"
        if game.part and isinstance(contest.ranking, CardRanking) and not contest.ranking.cards & game.deck:
            yield f"{contest.name} is won by a card that is not in the deck"
    if len(contests) == 1 and (contests[0].needs or contests[0].needs_card) and contests[0].unclaimed == "others":
        yield "its only part needs something, but has no others to go to: set unclaimed to deal-again or carry"
