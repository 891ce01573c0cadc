"""The graph of one player's winnings, hand by hand, beside their all-in winnings."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, Final, NamedTuple

from rankhands._base.errors import printable
from rankhands._base.pictures import new_figure
from rankhands._histories.hand import RecordedHand
from rankhands._histories.record import TOURNAMENT_CHIPS

_MOST_POINTS: Final = 1000
_MOST_PANELS: Final = 6
_IN_TOURNAMENTS: Final = "big blinds, in tournaments"


class HandResult(NamedTuple):
    """One player's result in one hand, as it is drawn."""

    player: str
    is_hero: bool
    unit: str
    net: float
    all_in_net: float


def results_of(hand: RecordedHand, player: str | None) -> Iterator[HandResult]:
    """Of the player who is asked for, or else the hero, or else everybody. Tournaments are drawn in big blinds."""
    chosen = player or hand.hero
    in_blinds = hand.currency == TOURNAMENT_CHIPS and hand.big_blind
    unit, size = (_IN_TOURNAMENTS, float(hand.big_blind)) if in_blinds else (hand.currency or "chips", 1.0)
    for name in hand.players:
        if chosen in (None, name):
            yield HandResult(
                name, name == chosen, unit, float(hand.net[name]) / size, float(hand.all_in_net[name]) / size
            )


class _Curve:
    """Running sums, of which every second is dropped whenever there are too many to draw."""

    def __init__(self) -> None:
        self.hands, self.every = 0, 1
        self.now = (0.0, 0.0)
        self.net, self.all_in_net = array("d", [0.0]), array("d", [0.0])

    def add(self, result: HandResult) -> None:
        self.hands += 1
        self.now = self.now[0] + result.net, self.now[1] + result.all_in_net
        if self.hands % self.every == 0:
            self.net.append(self.now[0])
            self.all_in_net.append(self.now[1])
            if len(self.net) > 2 * _MOST_POINTS:
                self.net, self.all_in_net, self.every = self.net[::2], self.all_in_net[::2], 2 * self.every


class Graph:
    """Draws the hero with the most hands, or with no hero, the player with the most. Each unit has a panel."""

    def __init__(self) -> None:
        self._curves: dict[tuple[bool, str], dict[str, _Curve]] = defaultdict(lambda: defaultdict(_Curve))
        self._hands: Counter[tuple[bool, str]] = Counter()

    def add(self, results: Iterable[HandResult]) -> None:
        for result in results:
            self._curves[result.is_hero, result.player][result.unit].add(result)
            self._hands[result.is_hero, result.player] += 1

    def __bool__(self) -> bool:
        return bool(self._hands)

    def figure(self) -> Any:
        """A matplotlib figure."""
        chosen = max(self._hands, key=lambda key: (key[0], self._hands[key]))
        curves = sorted(self._curves[chosen].items(), key=lambda pair: -pair[1].hands)
        figure = new_figure(9, 1.5 + 3.2 * len(curves[:_MOST_PANELS]))
        more = f" (the {_MOST_PANELS} most played of {len(curves)} currencies)" if len(curves) > _MOST_PANELS else ""
        figure.suptitle(f"Winnings of {printable(chosen[1][:60])}{more}", parse_math=False)
        panels = figure.subplots(len(curves[:_MOST_PANELS]), squeeze=False)[:, 0]
        for axes, (unit, curve) in zip(panels, curves, strict=False):
            _draw(axes, unit, curve)
        return figure


def _draw(axes: Any, unit: str, curve: _Curve) -> None:
    from matplotlib.ticker import MaxNLocator

    hands = [*range(0, curve.hands + 1, curve.every), curve.hands]
    net, all_in_net = curve.now
    axes.axhline(0, color="0.4", linewidth=0.8)
    axes.plot(hands, [*curve.all_in_net, all_in_net], color="#e69f00", label=f"all-in winnings: {all_in_net:+,.2f}")
    axes.plot(hands, [*curve.net, net], color="#00795a", label=f"winnings: {net:+,.2f}")
    axes.set_xlabel("hands")
    axes.set_ylabel(printable(unit[:40]), parse_math=False)
    axes.set_xlim(0, curve.hands)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.grid(color="0.9")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, reverse=True)
