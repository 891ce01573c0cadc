"""Everything that a player can do. Reading an action, checking it, telling it and explaining it all start here.

A new verb is a row here, a step that offers it, and a row in the bots' `MOVES`.
"""

from typing import Final, Literal, NamedTuple


class Verb(NamedTuple):
    """One kind of action."""

    takes: Literal["nothing", "price", "amount", "cards", "nothing or cards", "player and cards"]
    """What follows the word, and so what a `Limit` bounds. A price is fixed, and need not be said."""
    sentence: str
    """Of the event."""
    meaning: str
    """As help explains it."""
    letters: tuple[str, ...] = ()
    """Short ways to type it."""
    spellings: tuple[str, ...] = ()
    stands_for: str | None = None
    """What the word can only mean where it is not on offer itself."""
    is_public: bool = False
    """Whether it is offered only at turns whose choices hang on the chips alone, so that they give nothing away."""


VERBS: Final = {
    "check": Verb("nothing", "{player} checks", "stay in without betting", ("c", "k"), is_public=True),
    "call": Verb("price", "{player} calls {amount}", "match the bet", ("c",), stands_for="check", is_public=True),
    "fold": Verb("nothing", "{player} folds", "give up this hand", ("f",)),
    "bet": Verb("amount", "{player} bets {amount}", "as in: bet 0.50, or just 0.50; or pot, min or max", ("b", "r")),
    "raise": Verb(
        "amount",
        "{player} raises to {amount}",
        "name the total that you raise to, as in: raise 1.50, or just 1.50",
        ("b", "r"),
        ("complete", "reraise", "re-raise"),
        stands_for="bet",
    ),
    "all-in": Verb("price", "{player} is all in", "put in your whole stack", ("a",), ("shove",)),
    "bring-in": Verb(
        "price", "{player} brings it in for {amount}", "make the forced first bet", ("c",), is_public=True
    ),
    "in": Verb("nothing", "{player} is in", "play for the pot, and match it if you lose", ("i",)),
    "out": Verb("nothing", "{player} is out", "stay out of this round", ("o",), stands_for="sit-out"),
    "buy-in": Verb("price", "{player} buys in for {amount}", "buy more chips", spellings=("rebuy",)),
    "sit-out": Verb("nothing", "{player} sits out", "skip this hand"),
    "take": Verb("cards", "{player} takes the {cards}", "as in: take 7h, or just 7h", ("t",), ("pick",)),
    "stand": Verb("nothing", "{player} stands pat", "keep all your cards", ("s",), ("stand pat", "pat")),
    "discard": Verb(
        "cards", "{player} discards {cards}", "as in: discard 2c, or just the cards", ("d",), ("draw",), "replace"
    ),
    "replace": Verb(
        "cards",
        "{player} pays {amount} to replace the {cards}",
        "pay the pot to change a card, as in: replace 2c, or just 2c",
        ("r", "b"),
        ("buy",),
    ),
    "show": Verb("cards", "{player} shows {cards}", "turn up cards, as in: show 7h, or just 7h", ("s",), ("turn",)),
    "pay": Verb("price", "{player} pays {amount} to stay in", "pay what your up card costs", ("p",), is_public=True),
    "declare high": Verb("nothing", "{player} declares high", "play for the high half", ("hi",), ("high",)),
    "declare low": Verb("nothing", "{player} declares low", "play for the low half", ("lo",), ("low",)),
    "declare both": Verb(
        "nothing", "{player} declares both", "win both halves outright, or nothing", ("b",), ("both",)
    ),
    "bid": Verb("amount", "{player} bids {amount}", "as in: bid 0.25, or just 0.25", ("b",), is_public=True),
    "pass": Verb("nothing or cards", "{player} passes", "leave it to the others", ("p",)),
    "slam": Verb(
        "player and cards",
        "{player} slams {other} with {cards}",
        "name a player and the card to force on them, as in: slam bob 2c",
        ("s",),
    ),
    "cheese": Verb(
        "price", "{player} makes the call, for {amount}", "make the call: pay the fee, and the cards stop", ("c",)
    ),
    "misdeal": Verb("player and cards", "{player}'s {cards} was dealt face up, and is mucked", "the host's to call"),
}

SIZED: Final = frozenset(word for word, verb in VERBS.items() if verb.takes == "amount")
"""The verbs for which the player names an amount."""
