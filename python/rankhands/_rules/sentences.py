"""A game's rules in words, written from the same data that plays it."""

from collections.abc import Iterator
from typing import Final

from rankhands._rules.awards import Inversion, Trump
from rankhands._rules.game import Game, rules_of
from rankhands._rules.modifiers import modified
from rankhands._rules.streets import Street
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
_STEPS: Final = {"d": "down", "u": "up", "b": "shared", "f": "on the forehead"}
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


def _street(street: Street) -> str:
    if street.draw or street.pick:
        cards = "a draw" if street.draw else "1 up, picked from the middle"
    else:
        cards = " and ".join(f"{street.cards.count(step)} {_STEPS[step]}" for step in dict.fromkeys(street.cards))
    return f"{cards}, bet" if street.bet else cards


def _deal(game: Game) -> Iterator[str]:
    if game.deck.bit_count() != 52:
        yield f"The deck has {game.deck.bit_count()} cards."
    if game.mechanism in ("bid", "no-peek"):
        yield f"{game.streets[0].down} down."
    else:
        yield "; ".join(map(_street, game.streets)) + ("; and so on." if game.mechanism == "kenosha" else ".")
    if game.use == "others":
        yield "Each other player's card takes the place of one shared card."
    if rules_of(game).sizes.may_share_last:
        yield "If the deck runs short, one shared card is everyone's last."


def _play(game: Game) -> Iterator[str]:
    if any(street.forehead for street in game.streets):
        yield "You see every forehead card but your own."
    if any(street.pick for street in game.streets):
        yield "For a pick, one card per live player is turned up, and the lowest hand showing takes first."
    if any(street.draw for street in game.streets):
        yield "In a draw you discard any of your down cards and get as many new ones."
    if game.mechanism in _MECHANISMS:
        yield from _MECHANISMS[game.mechanism](game)
    if game.match_cap is not None:
        yield f"Matching the pot costs at most {game.match_cap:f}."
    openers = [_OPENERS[street.opener] for street in game.streets if street.bet and game.mechanism != "no-peek"]
    if openers:
        later = [opener for opener in dict.fromkeys(openers) if opener != openers[0]]
        yield f"Betting starts with {openers[0]}" + "".join(f", later with {opener}" for opener in later) + "."


def _rohr(game: Game) -> Iterator[str]:
    yield "Everyone declares out, in or all in, in secret. The best hand that is in takes the pot, the others who were"
    yield "in match it, and another hand is dealt. An all-in ends the game: the best all-in hand takes the pot, and"
    yield "each other all-in player pays it the smaller of their two stacks."
    yield f"After {game.max_hands} hands the pot is shared equally."


def _rollercoaster(game: Game) -> Iterator[str]:
    yield "After each card but the last, everyone declares in or out, in secret."
    if game.mutany:
        yield "The best hand that is in matches the pot and the others who were in share it; a player alone takes it."
    else:
        yield "The best hand that is in takes the pot and the others who were in match it; on a tie the pot stays."
    yield "After the last card everyone shows."
    if game.ante_every_time:
        yield "Everyone antes before each card."
    if game.punishment:
        yield "If one player is in, or none, all the others match the pot."


def _bid(game: Game) -> Iterator[str]:
    times = "once" if game.laps == 1 else f"{game.laps} times"
    yield f"Cards are turned up and auctioned until everyone has started the bidding {times}. The buyer pays the pot"
    yield "and slams a card on another player, who discards before looking." if game.slams else "and discards a card."
    if game.slams > 1:
        yield "That player may slam the card that they give up on anyone else; there the chain ends."
    if game.final_bet:
        yield "One betting round follows."


def _kenosha(game: Game) -> Iterator[str]:
    yield f"After each round, a player with a pair of jacks or better may pay {game.call_fee:f} to make the call."
    yield "Then everyone else gets a card down, and there is" if game.card_after_call else "Then there is"
    yield "one last betting round."


def _no_peek(game: Game) -> Iterator[str]:
    yield "Nobody looks. In turn, each player turns cards until they beat the best hand showing, and opens a betting"
    if game.mutany or game.split != "none":
        yield "round. Nobody is put out, and all the cards count at the end."
    else:
        yield "round. A player who runs out while behind is out."
        if game.harem:
            yield "Only turned cards count, so a queen can make a hand worse."


_MECHANISMS: Final = {
    "rohr": _rohr,
    "rollercoaster": _rollercoaster,
    "bid": _bid,
    "kenosha": _kenosha,
    "no-peek": _no_peek,
}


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
