"""Every option of a game, in one table. A new option is a row here and a field of `Game`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, Final, NamedTuple, get_args

from rankhands._base.errors import PokerError, shown, unknown_name
from rankhands._base.money import read_chip
from rankhands._rules import values
from rankhands._rules.game import Game, Mechanism
from rankhands._rules.parts import MAX_BOARDS, read_board_names, read_parts
from rankhands._rules.streets import MAX_CARDS
from rankhands._rules.values import Written, amount, by_round, flag, one_of, optional, whole


class Scope(NamedTuple):
    """The games in which an option means something."""

    games: str
    holds: Callable[[Game], bool]


class Option(NamedTuple):
    """How an option's value is read, what it does, and where."""

    read: values.Reader
    help: str
    scope: Scope = Scope("every game", lambda game: True)


def _mechanism(games: str, *mechanisms: Mechanism) -> Scope:
    return Scope(games, lambda game: game.mechanism in mechanisms)


def _goes_in_or_out(game: Game) -> bool:
    return game.mechanism == "rollercoaster" or game._rounds[0].in_or_out


def _has_up_cards(game: Game) -> bool:
    return game.mechanism == "no-peek" or any(street.up or street.step == "show" for street in game.streets)


_BETTING = Scope("games with betting rounds", lambda game: game.has_betting)
_OPENED = Scope("games with betting rounds in turn", lambda game: game.has_betting and game.mechanism != "no-peek")
_BLINDS = Scope("games with blinds", lambda game: bool(game.blinds))
_STUD = Scope(
    "games with no blinds and an up card before the first bet",
    lambda game: game.has_betting and game.streets[0].up > 0 and not (game.blinds or game.button_blind),
)
_DRAW = Scope("draw games", lambda game: "x" in game._letters)
_STREETS = Scope("stud games", lambda game: game.mechanism == "streets" and "u" in game._letters)
_LOW = Scope("hi-lo games and rollercoaster", lambda game: game.split == "low" or game.mechanism == "rollercoaster")
_DOWN_CARD = Scope("games where a down card wins half", lambda game: game.split.endswith("-card"))
_MATCHED = Scope(
    "games where pots are matched",
    lambda game: game.mechanism == "rohr" or _goes_in_or_out(game) or ": pot" in game.pay_or_fold,
)
_GROWING = Scope(
    "games where the size of a hand varies",
    lambda game: game.mechanism in ("kenosha", "rollercoaster") or len(game._rounds) > 1,
)
_REPEATED = Scope("games that may take several hands", lambda game: game.mechanism == "rohr" or game._may_deal_again)
_IN_OR_OUT = Scope("rollercoaster and games with (in or out)", _goes_in_or_out)
_ROUNDS = Scope("games with (in or out) before the end", lambda game: len(game._rounds) > 1)
_SHARED = Scope("games with shared cards", lambda game: "b" in game._letters)
_RUN = Scope(
    "games with betting whose last cards are shared",
    lambda game: game.has_betting and set(game.streets[-1].cards) == {"b"},
)
_FACE_UP = Scope("games with up or shared cards", lambda game: _has_up_cards(game) or "b" in game._letters)
_UP = Scope("games with up cards", _has_up_cards)
_DEALT_UP = Scope("games where up cards are dealt", lambda game: "u" in game._letters)
_HOLE = Scope(
    "games where players keep a down card",
    lambda game: game.mechanism != "no-peek" and any(game._rounds[-1].held.own),
)
_HIGH_LOW = Scope("high-low games", lambda game: game.split == "low" or len(game.part) > 1)
_ONE_POT = Scope("every game but Rohr and rollercoaster", lambda game: game.mechanism not in ("rohr", "rollercoaster"))
_ONE_POT_AND_HOLE = Scope(
    f"{_HOLE.games}, but for Rohr and rollercoaster", lambda game: _HOLE.holds(game) and _ONE_POT.holds(game)
)
_ROLLERCOASTER = _mechanism("rollercoaster", "rollercoaster")
_BID = _mechanism("bid poker", "bid")
_KENOSHA = _mechanism("Kenosha", "kenosha")
_OPENERS = ("showing", "left", "dealer")

OPTIONS: Final[dict[str, Option]] = {
    "deal": Option(values.deal, "the cards and betting rounds, in order"),
    "mechanism": Option(one_of(*get_args(Mechanism)), "how the game is played"),
    "seats": Option(values.seats, "the fewest and the most players; the deck may allow fewer"),
    "jokers": Option(whole(0, 2), "jokers in the deck, always wild"),
    "draws": Option(whole(0, 10), "how many times players draw", _DRAW),
    "shared-last-card": Option(flag, "one shared card is the last street if the deck runs short", _STREETS),
    "cards": Option(optional(whole(1, MAX_CARDS)), "the size of each hand, for showdowns and odds", _GROWING),
    "ranking": Option(values.ranking, "how hands are ranked"),
    "use": Option(values.use, "which cards make a hand: any, 2+3, at most 2, own, down, up, table or others"),
    "wild": Option(values.card_set, "more wild cards; none takes them all away"),
    "split": Option(one_of("none", "low", "high-card", "low-card"), "what wins the other half of the pot"),
    "low": Option(values.low_ranking, "how lows are ranked", _LOW),
    "split-cards": Option(values.card_set, "the down cards that can win half", _DOWN_CARD),
    "split-name": Option(values.text, "what that half is called", _DOWN_CARD),
    "harem": Option(flag, "play with the harem modifier"),
    "mutany": Option(flag, "play with the mutany modifier"),
    "chip": Option(read_chip, "the smallest chip"),
    "odd-chip": Option(one_of("carry", "left"), "carry: to the next pot; left: to the winner on the dealer's left"),
    "ante": Option(amount, "what each player pays before the deal"),
    "blinds": Option(values.blinds, "the small and the big blind", _BETTING),
    "betting": Option(one_of("no-limit", "pot-limit", "limit"), "no-limit, pot-limit or limit", _BETTING),
    "stakes": Option(values.stakes, "the small and the big bet under limit betting", _BETTING),
    "max-bets": Option(whole(1, 1000), "bets and raises in one round under limit betting", _BETTING),
    "min-raise": Option(flag, "a raise is at least the last one, and a shorter all-in reopens nothing", _BETTING),
    "opener": Option(one_of(*_OPENERS), "who bets first: showing (left while no card is up), left or dealer", _OPENED),
    "first-opener": Option(one_of("same", *_OPENERS), "who bets first in the first round, without blinds", _OPENED),
    "min-bet": Option(amount, "the least opening bet, if not set by the chip or the big blind", _BETTING),
    "bring-in": Option(amount, "a forced first bet by the worst card showing", _STUD),
    "big-blind-ante": Option(amount, "an ante that the big blind pays for the table", _BLINDS),
    "ante-trimming": Option(flag, "a player who is short of the ante wins only as much of each other ante", _BETTING),
    "straddles": Option(values.amounts, "blind raises by the seats after the big blind", _BLINDS),
    "button-blind": Option(amount, "a blind that the dealer posts", _BETTING),
    "heads-up-blinds": Option(one_of("dealer-small", "dealer-big"), "the dealer's blind with two players", _BLINDS),
    "full-big-blind": Option(flag, "the others put in the whole big blind, even if its player is short", _BLINDS),
    "half-bet-rule": Option(flag, "in limit, an all-in of half a bet or more counts as a full bet", _BETTING),
    "open-pair-big-bet": Option(flag, "in limit, an open pair on fourth street allows the big bet", _STREETS),
    "join-pots": Option(flag, "pots that are shared in the same way are joined before they are split", _BETTING),
    "match-cap": Option(optional(amount), "the most that one player pays to match a pot", _MATCHED),
    "max-hands": Option(whole(1, 1_000_000), "the most hands that one game takes", _REPEATED),
    "ante-every-time": Option(flag, "everyone antes before each round", _IN_OR_OUT),
    "punishment": Option(flag, "if one player is in, or none, all the others match the pot", _ROLLERCOASTER),
    "laps": Option(whole(1, 21), "how many auctions each player starts", _BID),
    "final-bet": Option(flag, "a betting round follows the auctions", _BID),
    "slams": Option(whole(0, 2), "how many times a card is slammed on after each sale", _BID),
    "call-fee": Option(amount, "what the call costs", _KENOSHA),
    "card-after-call": Option(flag, "everyone but the caller gets a last card down", _KENOSHA),
    "boards": Option(whole(1, MAX_BOARDS), "how many boards are dealt, each for an equal share", _SHARED),
    "board-names": Option(read_board_names, "what the boards are called, as in top / bottom", _SHARED),
    "runs": Option(whole(1, 4), "how many times the last shared cards are dealt once betting is over", _RUN),
    "lines": Option(values.lines_with_cards, "the shared cards that go together, as in 1 5 3 / 4 5 2", _SHARED),
    "part": Option(read_parts, "the parts of the pot, as [[part]] tables in a game file"),
    "declare": Option(flag, "players declare high, low or both", _HIGH_LOW),
    "ranking-by-round": Option(by_round(values.ranking), "each round's ranking, as in high / ace-to-five", _ROUNDS),
    "bug": Option(flag, "one joker, which for high is an ace or completes a straight or a flush"),
    "follow-the": Option(values.card_set, "wild cards that also make the next face-up card's rank wild", _FACE_UP),
    "wild-shared-card": Option(optional(whole(1, MAX_CARDS)), "which shared card makes its rank wild", _SHARED),
    "low-hole-wild": Option(flag, "the rank of your lowest down card is wild for you", _HOLE),
    "little-ones": Option(flag, "the rank of your lowest card is wild for you"),
    "wild-by-round": Option(by_round(values.card_set), "more wild cards for each round, as in 3 / 5 / 7", _ROUNDS),
    "max-draw": Option(optional(whole(1, MAX_CARDS)), "the most cards that a player may change in a draw", _DRAW),
    "roll-your-own": Option(flag, "up cards are dealt down, and players choose which to turn up", _DEALT_UP),
    "hand-to-open": Option(values.hand, "what the first bet needs; if nobody opens, the pot stays", _OPENED),
    "hand-to-win": Option(values.hand, "what a showdown needs; without it the pot stays", _ONE_POT),
    "card-to-win": Option(values.card_set, "a down card that the best hand needs, or the pot stays", _ONE_POT_AND_HOLE),
    "pay-or-fold": Option(values.prices, "up cards that cost the pot or a price, as in 3: pot / 9: 0.50", _UP),
    "extra-card": Option(values.card_set, "up cards that bring an extra down card", _UP),
}

_IN_RELEASE_1: Final = {
    *("deal", "mechanism", "seats", "jokers", "draws", "shared-last-card", "cards", "ranking", "use", "wild", "split"),
    *("low", "split-cards", "split-name", "harem", "mutany", "chip", "odd-chip", "ante", "blinds", "betting", "stakes"),
    *("max-bets", "min-raise", "opener", "first-opener", "min-bet", "bring-in", "big-blind-ante", "ante-trimming"),
    *("straddles", "button-blind", "heads-up-blinds", "match-cap", "max-hands", "ante-every-time", "punishment"),
    *("laps", "final-bet", "slams", "call-fee", "card-after-call"),
}
"""Never add to these."""

LABELS: Final[dict[str, values.Reader]] = {
    "name": values.text,
    "about": values.text,
    "inventor": values.text,
    "personal-use": flag,
}
"""What a game's file may say besides its options."""


def key_of(name: str) -> str:
    """An option's name as the table spells it."""
    key = values.spelled(name)
    return "mutany" if key == "mutiny" else key


def field_of(key: str) -> str:
    """The field of `Game` that holds an option."""
    return key.replace("-", "_")


_FIELDS: Final = {key: field_of(key) for key in OPTIONS}


def by_key(options: Iterable[tuple[str, object]]) -> dict[str, object]:
    """The same options under the table's spellings."""
    keyed: dict[str, object] = {}
    for name, value in options:
        if key_of(name) in keyed:
            raise PokerError(f"option {shown(key_of(name))} is set twice")
        keyed[key_of(name)] = value
    return keyed


def _names_nothing(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def with_options(game: Game, options: Mapping[str, object]) -> Game:
    """`game` with these options, given by key. Each value is checked, but not yet how they combine."""
    changes: dict[str, Any] = {}
    for key, value in options.items():
        if key not in OPTIONS:
            raise unknown_name("option", key, OPTIONS)
        # As everywhere else, `wild=None` names no wild cards. Only the word `none` takes a game's own away.
        if key != "wild" or not _names_nothing(value):
            changes[field_of(key)] = OPTIONS[key].read(value, key)
    if changes.get("wild") and game.wild:
        changes["wild"] = values.card_set([game.wild, changes["wild"]], "wild")
    return replace(game, **changes) if changes else game


def settings(game: Game) -> dict[str, Written]:
    """The options that mean something in this game, with their values."""
    return {key: values.written(getattr(game, field_of(key))) for key, row in OPTIONS.items() if row.scope.holds(game)}


def is_set(game: Game, key: str) -> bool:
    """Whether an option differs from its default."""
    return bool(getattr(game, field_of(key)) != getattr(Game, field_of(key)))


def stored_options(game: Game) -> dict[str, Written]:
    """The options as a log holds them.

    A reader refuses a key that it does not know. So an option that came after the first release is left out while it
    has its default, and a game that does not use it still opens in older releases.
    """
    kept = [key for key in OPTIONS if key in _IN_RELEASE_1 or is_set(game, key)]
    return {key: values.written(getattr(game, field_of(key))) for key in kept}


def read_fields(game: Game) -> dict[str, object]:
    """Each option of a game that is not its default, by field, as its reader takes it. Refuses a bad value."""
    given, defaults = vars(game), vars(Game)
    changed = [(key, field) for key, field in _FIELDS.items() if given[field] is not defaults[field]]
    return {field: OPTIONS[key].read(given[field], key) for key, field in changed}
