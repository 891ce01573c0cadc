"""A game's rules in words, written from the same data that plays it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Final

from rankhands._hands import RANKINGS
from rankhands._rules import values
from rankhands._rules.awards import TieStays
from rankhands._rules.card_words import all_of_these, one_of_these, with_article
from rankhands._rules.game import Game, rules_of
from rankhands._rules.modifiers import modified
from rankhands._rules.parts import CARD_RANKINGS, PartTerms
from rankhands._rules.qualifiers import fewest_cards, need_of
from rankhands._rules.steps import Bet, outline
from rankhands._rules.ways_to_win import parts_of
from rankhands._rules.wilds import FixedWilds

TERMS: Final = "For personal use only. Commercial, casino or for-profit betting use needs a licence from the author."

_RANKINGS: Final = {
    "high": "the best high hand",
    "short-deck": "the best high hand (a flush beats a full house, and A-6-7-8-9 is a straight)",
    "house-low": "the best house low (6-4-3-2-A: straights and flushes count against, aces go either way)",
    "ace-to-five": "the best ace-to-five low (5-4-3-2-A: straights and flushes are ignored)",
    "ace-to-six": "the best ace-to-six low (6-4-3-2-A: straights and flushes count against, aces are low)",
    "deuce-to-seven": "the best deuce-to-seven low (7-5-4-3-2: straights and flushes count against, aces are high)",
    "eight-or-better": "the best low of five different ranks, eight or under (5-4-3-2-A)",
    "badugi": "the best badugi (4-3-2-A of four suits; more cards beat fewer)",
    "badugi-aces-high": "the best badugi with aces high (5-4-3-2 of four suits; more cards beat fewer)",
    "short-deck-trips": "the best high hand (a flush beats a full house, and three of a kind beats a straight)",
}
_USES: Final = {
    "any": "",
    "own": "your own cards alone",
    "down": "your down cards alone",
    "up": "your up cards alone",
    "table": "your own down cards and every up card on the table, those of players who are out too",
    "others": "the other players' cards, folded or not, and the shared cards; never your own",
}
_PORTIONS: Final = {Fraction(1): "All", Fraction(1, 2): "Half", Fraction(1, 3): "A third", Fraction(1, 4): "A quarter"}
_OPENERS: Final = {
    "left": "the dealer's left",
    "dealer": "the dealer",
    "showing": "the best hand showing",
    "blinds": "the seat after the blinds",
    "bring-in": "the bring-in",
}


def rules(game: Game, *, wilds_as_written: bool = False) -> dict[str, str]:
    """A paragraph for each heading that the game has something to say under.

    `wilds_as_written` gives `3, 9` for `Threes and nines`, as JSON has it for programs.
    """
    sections = _sections(game) | {"wild": list(_wilds(game, as_written=wilds_as_written))}
    return {heading: " ".join(sentences) for heading, sentences in sections.items() if sentences}


def modifier_rules(modifier: str) -> dict[str, str]:
    """What a modifier adds to the rules of any game, under the same headings."""
    plain = Game("any game", deal="ddu | b |", seats=(2, 2), split="low" if modifier == "declare" else "none")
    before = _sections(plain)
    added = {
        heading: [sentence for sentence in sentences if sentence not in before[heading]]
        for heading, sentences in _sections(modified(plain, modifier)).items()
    }
    return {heading: " ".join(sentences) for heading, sentences in added.items() if sentences}


def _sections(game: Game) -> dict[str, list[str]]:
    return {
        "seats": [f"{game.min_seats} to {game.max_seats}"],
        "deal": list(_deal(game)),
        "play": list(_play(game)),
        "hands": list(_hands(game)),
        "wild": list(_wilds(game)),
        "wins": list(_wins(game)),
        "money": [*_money(game), *_casino_rules(game)],
        "credit": list(_credit(game)),
    }


def _deal(game: Game) -> Iterator[str]:
    if game.deck.bit_count() != 52:
        yield f"The deck has {game.deck.bit_count()} cards."
    yield f"{outline(rules_of(game).steps)}."
    if game.boards > 1:
        named = f" ({', '.join(rules_of(game).sizes.board_names)})" if game.board_names else ""
        yield f"There are {game.boards} boards{named}, and each gets those shared cards."
    if game.use == "others":
        yield "Each other player's card takes the place of one shared card."
    if rules_of(game).sizes.may_share_last:
        yield "If the deck runs short, one shared card is everyone's last."


def _play(game: Game) -> Iterator[str]:
    steps = rules_of(game).every_step
    yield from dict.fromkeys(sentence for step in steps for sentence in step.sentences())
    yield from (trigger.sentence for trigger in rules_of(game).triggers)
    if game.match_cap is not None:
        yield f"Matching the pot costs at most {game.match_cap:f}."
    openers = [_OPENERS[step.opener] for step in steps if isinstance(step, Bet)]
    if openers:
        later = [opener for opener in dict.fromkeys(openers) if opener != openers[0]]
        yield f"Betting starts with {openers[0]}" + "".join(f", later with {opener}" for opener in later) + "."


def _hands(game: Game) -> Iterator[str]:
    if use := _use(game.use):
        yield f"{use[0].upper()}{use[1:]}."
    if game.lines:
        yield f"The shared cards must be in one line; by the order dealt, the lines are {game.lines}."


def _use(use: str) -> str:
    if exactly := values.exact_counts(use):
        return "exactly {} of your own cards and {} shared".format(*exactly)
    if most := values.most_own(use):
        return f"at most {most} of your own cards"
    return _USES[use]


def _wilds(game: Game, *, as_written: bool = False) -> Iterator[str]:
    wilds = [game.wild.replace(",", ", ") if as_written else all_of_these(game.wild)] if game.wild else []
    if game.jokers and not game.bug:
        wilds.append("a joker" if game.jokers == 1 else "two jokers")
    if wilds:
        listed = ", ".join(wilds) if as_written else ", and ".join(wilds)
        yield f"{listed}." if as_written else f"{listed[0].upper()}{listed[1:]}."
    if game.wild_by_round:
        yield f"In each round in turn: {'; '.join(map(all_of_these, values.items(game.wild_by_round)))}."
    yield from (rule.sentence for rule in rules_of(game).wilds if not isinstance(rule, FixedWilds))


def _wins(game: Game) -> Iterator[str]:
    main, low = _RANKINGS[game.ranking], _RANKINGS[game.low]
    if game.boards > 1 and not any(part.board for part in parts_of(game)):
        yield "Each board is played for an equal share."
    if game.mechanism == "rollercoaster":
        yield f"After an odd card, and after the last, {main}; after an even card, {low}."
    elif game.ranking_by_round:
        yield f"In each round in turn: {'; '.join(_RANKINGS[each] for each in values.items(game.ranking_by_round))}."
    elif game.part:
        yield from _parts(game)
    elif game.split == "none":
        yield f"{main[0].upper()}{main[1:]}."
    elif game.split == "low":
        yield f"Half to {main}, and half to {low}. With no low, high takes all."
    else:
        best = "highest" if game.split == "high-card" else "lowest"
        ace = ", ace low" if game.split == "low-card" else ""
        yield f"Half to {main}, and half to the {best} down card of these{ace}: {game.split_cards}."
        yield "With no such card, the best hand takes all."
    if (game.hand_to_win or game.card_to_win) and not game.part and not game._is_last_hand:
        yield f"The best hand needs {_needs(parts_of(game)[0])}, or the pot stays."
    yield from dict.fromkeys(_out_of_reach(game))
    yield from (award.sentence for award in rules_of(game).awards if not isinstance(award, TieStays))


def _out_of_reach(game: Game) -> Iterator[str]:
    """A warning for each part that needs a hand which its cards are too few to make."""
    sizes = rules_of(game).sizes
    if sizes.growth or sizes.extra_for or game.use in ("table", "others"):
        return
    shape = sizes.shape_at(1)
    for part in parts_of(game):
        cards = {"own": shape.own, "down": shape.down, "up": shape.up}.get(part.use, shape.own + shape.board)
        if part.needs and cards < fewest_cards(part.needs, RANKINGS[part.ranking]):
            wanted = _needs(part._replace(needs_card=""))
            yield f"But nobody can ever have {wanted}, with only {cards} card{'s' * (cards != 1)}."


def _parts(game: Game) -> Iterator[str]:
    parts = parts_of(game)
    is_by_board = any(part.board for part in parts)
    shares = [part.shares * (game.boards if is_by_board and not part.board else 1) for part in parts]
    for part, share in zip(parts, shares, strict=True):
        portion = Fraction(share, sum(shares))
        yield f"{_PORTIONS.get(portion, portion)} to {_winner(game, part)}."
        if needs := _needs(part):
            yield f"It needs {needs}."
        if part.unclaimed != "others":
            yield f"If nobody claims it, {'it is carried' if part.unclaimed == 'carry' else 'the whole pot stays'}."
    if len(parts) > 1 and any(part.unclaimed == "others" and _may_go_unclaimed(part) for part in parts):
        is_only_way = all(part.unclaimed == "others" for part in parts)
        yield f"{'A' if is_only_way else 'Any other'} part that nobody claims goes to the rest."
        if is_only_way and _needs(parts[0]):
            yield "If nobody claims any, the first is played without what it needs."


def _may_go_unclaimed(part: PartTerms) -> bool:
    return bool(part.needs or part.needs_card) or part.ranking in (*CARD_RANKINGS, "eight-or-better")


def _winner(game: Game, part: PartTerms) -> str:
    is_card = part.ranking in CARD_RANKINGS
    if is_card:
        best = "highest" if part.ranking == "high-card" else "lowest"
        words = f"the {best} {one_of_these(part.cards)}, ace {part.aces}"
    else:
        words = _RANKINGS[part.ranking]
    if is_card and part.use == "down":
        words += ", in the hole"
    elif part.use != game.use:
        words += f", from {_use(part.use) or 'your own and the shared cards'}"
    if part.lines:
        which = "one of the lines" if "/" in part.lines else "the line"
        words += ", with all the shared cards" if part.lines == "all" else f", in {which} {part.lines}"
    return words + (f", on {rules_of(game).sizes.board_in_words(part.board - 1)}" if part.board else "")


def _needs(part: PartTerms) -> str:
    need = need_of(part.needs, RANKINGS[part.ranking]) if part.needs else None
    card = part.needs_card and f"{with_article(one_of_these(part.needs_card))} in the hole"
    return " and ".join(filter(None, (need and f"{need.words} or better", card)))


def _money(game: Game) -> Iterator[str]:
    forced = {
        "ante": [game.ante],
        "blinds": game.blinds,
        "straddles": game.straddles,
        "big-blind ante": [game.big_blind_ante],
        "button blind": [game.button_blind],
        "bring-in": [game.bring_in],
    }
    terms = [f"{name} {'/'.join(f'{each:f}' for each in amounts)}" for name, amounts in forced.items() if any(amounts)]
    if not game.has_betting:
        terms.append("no betting rounds")
    else:
        terms.append("limit {:f}/{:f}".format(*game.stakes) if game.betting == "limit" else game.betting)
    yield f"{', '.join(terms).capitalize()}."
    odd = "carry to the next pot" if game.odd_chip == "carry" else "go to the winners nearest the dealer's left"
    yield f"The smallest chip is {game.chip:f}, and odd chips {odd}."


def _casino_rules(game: Game) -> Iterator[str]:
    if not game.has_betting:
        return
    if game.full_big_blind:
        yield "A short big blind does not lower the call."
    if game.half_bet_rule:
        yield "Under limit betting, an all-in of half a bet or more counts as a full one."
    if game.open_pair_big_bet:
        yield "In limit seven-card stud for high, an open pair on fourth street allows the big bet."
    if not game.join_pots:
        yield "Each pot is split on its own."
    if game.min_raise:
        yield "A raise is at least the last one."


def _credit(game: Game) -> Iterator[str]:
    if game.inventor:
        yield f"Invented by {game.inventor}."
    if game.harem:
        yield "Harem was contributed by bullethead."
    if game.personal_use or game.harem:
        yield TERMS
