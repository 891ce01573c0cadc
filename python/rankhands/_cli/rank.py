"""`rank-hands CARDS`: one hand, or several, best first."""

from typing import Annotated

from rankhands._base.errors import CardError, shown
from rankhands._base.ids import cards_text
from rankhands._cards import read_cards, read_hands
from rankhands._cli.common import (
    BoardOption,
    JsonFlag,
    RankingOption,
    WildOption,
    print_columns,
    print_json,
    read_names,
)
from rankhands._cli.hands import has_versus, one_word_a_hand
from rankhands._cli.parameters import Argument
from rankhands._cli.wilds import print_wilds
from rankhands._hands import Hand, rank_ids, read_rule


def command(
    hands: Annotated[
        list[str] | None,
        Argument(help="Single cards make one hand; AhKh 2c2d is two hands.", metavar="CARDS...", show_default=False),
    ] = None,
    board: BoardOption = "",
    wild: WildOption = None,
    ranking: RankingOption = "high",
    as_json: JsonFlag = False,
) -> None:
    """Rank a hand, or several, best first. The word `rank` may be left out."""
    rule = read_rule(ranking, wild)
    words = one_word_a_hand(hands or [])
    named = any("=" in word for word in words)
    texts = read_names(words if named or has_versus(hands or []) else _group(words), "hand")
    if len(texts) == 1 and not board:
        held, shared = [read_cards(*texts.values())], read_cards("")
    else:
        *held, shared = read_hands([*texts.items(), ("the board", board)])
    sizes = {min(5, len(cards.ids + shared.ids)) for cards in held}
    if len(sizes) > 1 and not rule[0].compares_any_sizes:
        raise CardError(f"{rule[0].name} cannot compare a hand of {min(sizes)} cards with a longer one")
    ranked = [
        (f"{name}={cards_text(cards.ids)}" if named else cards_text(cards.ids), rank_ids(cards.ids + shared.ids, *rule))
        for name, cards in zip(texts, held, strict=True)
    ]
    if len(ranked) == 1:
        _print_one(ranked[0][1], as_json)
    else:
        _print_several(ranked, as_json)
    if not as_json:
        print_wilds(rule[1])


def _group(words: list[str]) -> list[str]:
    """The hands that the arguments make. Words that are not each whole cards, like `ace of spades`, make one hand."""
    try:
        sizes = [len(read_cards(word).ids) for word in words]
    except CardError:
        _refuse_first_bad(words)
        return [" ".join(words)]
    if max(sizes, default=0) <= 1:
        return [" ".join(words)]
    if 0 in sizes:
        raise CardError(f"hand {sizes.index(0) + 1} has no cards")
    if sizes.count(1) > 1:
        several = next(word for word, size in zip(words, sizes, strict=True) if size > 1)
        raise CardError(f"{shown(several)} stands among single cards: put quotes round each hand")
    return words


def _refuse_first_bad(words: list[str]) -> None:
    """Keeps a fault in one of several hands from being blamed on their sum."""
    if not any(word.lower() == "of" or word.count("(") != word.count(")") for word in words):
        for word in words:
            read_cards(word)


def _print_one(hand: Hand, as_json: bool) -> None:
    if as_json:
        print_json(hand.as_dict())
    else:
        print(f"{hand.description}: {_five(hand)}" if hand.cards else hand.description)


def _print_several(ranked: list[tuple[str, Hand]], as_json: bool) -> None:
    ranked.sort(key=lambda entry: entry[1], reverse=True)
    places = [1 + sum(other > hand for _, other in ranked) for _, hand in ranked]
    rows = [(place, text, hand) for place, (text, hand) in zip(places, ranked, strict=True)]
    if as_json:
        print_json([{"place": place, "hand": text, **hand.as_dict()} for place, text, hand in rows])
        return
    print_columns(
        ("-" if not hand.score else f"{place}{'=' * (places.count(place) > 1)}", text, hand.description, _five(hand))
        for place, text, hand in rows
    )


def _five(hand: Hand) -> str:
    wilds = ", ".join(f"{held} as {card}" for held, card in hand.stand_ins)
    return " ".join(hand.cards) + (f" ({wilds})" if wilds else "")
