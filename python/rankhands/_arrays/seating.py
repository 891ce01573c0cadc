"""How a row of an array is put to the validator and the judge. It needs no NumPy."""

from collections.abc import Sequence
from typing import Any, Final

from rankhands import _core, _rows
from rankhands._base.errors import PokerError
from rankhands._base.ids import TEXTS
from rankhands._hands import Ranking, kernel
from rankhands._rules import BOARD, Contest, FixedWilds, Game, Pick, Rules, Sizes, rules_of
from rankhands._rules.zones import DOWN, OWN, SHARED
from rankhands._showdown.encoded import EncodedRules, encode
from rankhands._showdown.validator import Count, Fit, Stage, validate

HAND_LABEL: Final = "the hand"


def any_cards(ranking: Ranking, wild: int) -> Rules:
    """The rules where there is no game: the best hand in all the cards."""
    return Rules(
        deck=_core.deck(ranking.code),
        zones=(DOWN, BOARD),
        steps=(),
        sizes=Sizes(own=(True,), boards=(0,)),
        wilds=(FixedWilds(wild, "wilds"),) if wild else (),
        contests=(Contest(ranking.name, ranking, ((Pick((*OWN, SHARED)),),), qualifier=0),),
    )


def sides_in(rules: Rules) -> int:
    """How many piles a seat needs: two only where its down cards must be told from its up cards."""
    return 2 if rules.down_cards_matter or rules.turned_cards_decide or rules.sizes.extra_for else 1


def dealt_order(rules: Rules) -> int:
    """Which cards of a hand of ids are down, as a bit for each place. In no peek they have all been turned."""
    if not rules.down_cards_matter:
        return 0
    return sum(is_down << place for place, is_down in enumerate(rules.sizes.downs(len(TEXTS))))


def is_ids(hand: Any) -> bool:
    """Whether a hand that can be read is given as ids, and so stands in the order dealt."""
    return not isinstance(hand, str) and not any(isinstance(card, str) for card in hand)


def tile_judge(rules: Rules, seats: int, changed: EncodedRules | None = None) -> _rows.TileJudge:
    """A new judge in C, by the rules or by a `changed` form of them."""
    return _rows.TileJudge(kernel.current(), changed or encode(rules), seats, not any(rules.sizes.own))


def validate_row(game: Game, labels: Sequence[str], hands: Sequence[Count], boards: Sequence[Count]) -> Fit:
    """`validate`, where a seat with no cards sits out.

    Such a seat was not dealt in, unless the game needs it to make up its fewest players: then it has folded.
    """
    seated = dealt_in(game, hands)
    live = [place for place, seat in enumerate(seated) if hands[seat].cards]
    counts = [hands[seat] for seat in seated]
    fit = validate(game, [labels[seat] for seat in seated], counts, live, boards, Stage.STREET)
    if not live and not rules_of(fit.game).losers_match:
        raise PokerError("every hand is empty, so there is no showdown")
    return fit


def dealt_in(game: Game, hands: Sequence[Count]) -> list[int]:
    """The seats that the validator is told of."""
    live = [seat for seat, hand in enumerate(hands) if hand.cards]
    empty = [seat for seat, hand in enumerate(hands) if not hand.cards]
    return sorted(live + empty[: max(0, game.min_seats - len(live))])
