"""The ways in which games are played. Each is a generator that plays one deal from the ante to the last chip."""

from collections.abc import Callable
from typing import Final

from rankhands._table.mechanisms.auctions import bid_poker
from rankhands._table.mechanisms.declaring import rohr, rollercoaster
from rankhands._table.mechanisms.kenosha import kenosha
from rankhands._table.mechanisms.no_peek import no_peek
from rankhands._table.mechanisms.streets import streets
from rankhands._table.state import Play
from rankhands._table.turns import Flow

_MECHANISMS: Final[dict[str, Callable[[Play], Flow[None]]]] = {
    "streets": streets,
    "rohr": rohr,
    "rollercoaster": rollercoaster,
    "bid": bid_poker,
    "kenosha": kenosha,
    "no-peek": no_peek,
}


def flow_of(play: Play) -> Flow[None]:
    """Shuffle, and return the turns of the deal."""
    play.begin()
    return _MECHANISMS[play.game.mechanism](play)
