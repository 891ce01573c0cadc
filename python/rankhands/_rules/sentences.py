"""A game's rules in words, written from the same data that plays it."""

from collections.abc import Iterator
from typing import Final

from rankhands._rules.awards import Inversion, Trump
from rankhands._rules.game import Game, rules_of
from rankhands._rules.modifiers import modified
from rankhands._rules.steps import Bet, outline
from rankhands._rules.wilds import SpoiledWilds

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
}
_OPENERS: Final = {
    "left": "the dealer's left",
    "dealer": "the dealer",
    "showing": "the best hand showing",
    "blinds": "the seat after the blinds",
    "bring-in": "the bring-in",
}


def rules(game: Game) -> dict[str, str]:
    """A paragraph for each heading that the game has something to say under."""
    sections = {
        "seats": [f"{game.min_seats} to {game.max_seats}"],
        "deal": _deal(game),
        "play": _play(game),
        "hands": _hands(game),
        "wild": _wilds(game),
        "wins": _wins(game),
        "money": _money(game),
        "credit": _credit(game),
    }
    return {heading: text for heading, sentences in sections.items() if (text := " ".join(sentences))}


def _deal(game: Game) -> Iterator[str]:
    if game.deck.bit_count() != 52:
        yield f"The deck has {game.deck.bit_count()} cards."
    yield f"{outline(rules_of(game).steps)}."
    if game.use == "others":
        yield "Each other player's card takes the place of one shared card."
    if rules_of(game).sizes.may_share_last:
        yield "If the deck runs short, one shared card is everyone's last."


def _play(game: Game) -> Iterator[str]:
    steps = rules_of(game).every_step
    yield from dict.fromkeys(sentence for step in steps for sentence in step.sentences())
    if game.match_cap is not None:
        yield f"Matching the pot costs at most {game.match_cap:f}."
    openers = [_OPENERS[step.opener] for step in steps if isinstance(step, Bet)]
    if openers:
        later = [opener for opener in dict.fromkeys(openers) if opener != openers[0]]
        yield f"Betting starts with {openers[0]}" + "".join(f", later with {opener}" for opener in later) + "."


def _hands(game: Game) -> Iterator[str]:
    if game.exactly:
        yield "Exactly {} of your own cards and {} shared.".format(*game.exactly)
    elif game.use == "table":
        yield "Your own down cards and every up card on the table, those of players who are out too."
    elif game.use == "others":
        yield "The other players' cards, folded or not, and the shared cards; never your own."


def _wilds(game: Game) -> Iterator[str]:
    wilds = game.wild.split(",") if game.wild else []
    if game.jokers:
        wilds.append("a joker" if game.jokers == 1 else "two jokers")
    if wilds:
        yield f"{', '.join(wilds)}."
    if spoiled := rules_of(game).has(SpoiledWilds):
        yield spoiled.sentence


def _wins(game: Game) -> Iterator[str]:
    main, low = _RANKINGS[game.ranking], _RANKINGS[game.low]
    if game.mechanism == "rollercoaster":
        yield f"After an odd card, and after the last, {main}; after an even card, {low}."
    elif game.split == "none":
        yield f"{main[0].upper()}{main[1:]}."
    elif game.split == "low":
        yield f"Half to {main}, and half to {low}. With no low, high takes all."
    else:
        best = "highest" if game.split == "high-card" else "lowest"
        ace = ", ace low" if game.split == "low-card" else ""
        yield f"Half to {main}, and half to the {best} down card of these{ace}: {game.split_cards}."
        yield "With no such card, the best hand takes all."
    yield from (award.sentence for award in rules_of(game).awards if isinstance(award, Trump | Inversion))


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


def modifier_rules(modifier: str) -> dict[str, str]:
    """What a modifier adds to the rules of any game, under the same headings."""
    plain = Game("any game", deal="ddddd |")
    before = rules(plain)
    return {heading: text for heading, text in rules(modified(plain, modifier)).items() if text != before.get(heading)}


def _credit(game: Game) -> Iterator[str]:
    if game.inventor:
        yield f"Invented by {game.inventor}."
    if game.harem:
        yield "Harem was contributed by bullethead."
    if game.personal_use or game.harem:
        yield TERMS
