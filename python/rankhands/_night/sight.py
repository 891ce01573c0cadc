"""The cards as one viewer knows them, put to the judge: what is wild for a player, and what they have."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Final, Self

from rankhands._base.ids import JOKER_IDS, TEXTS, ids_of
from rankhands._rules import CardRanking, Game, Holding, Rules, Tableau, at_cards, rules_of
from rankhands._rules.game import last_hand
from rankhands._rules.steps import Auction, DealAgain, JudgeAt
from rankhands._rules.wilds import NO_WILDS, LowestCardWilds, WildRule
from rankhands._showdown import Judge
from rankhands._table import Event, View
from rankhands._table.wilds import followed, wild_text

_HIDDEN: Final = "??"


class Sight:
    """It is told only what the viewer sees, so it gives nothing away: a rival's hidden queen spoils no wild card.

    Make one from a view, or start with no cards and `follow` the events.
    """

    def __init__(self, game: Game, players: Sequence[str]) -> None:
        self._game, self._players, self._hands = game, tuple(players), 0
        self._new_hand()
        self._wild_as_told = self.wild

    def _new_hand(self) -> None:
        self._hands += 1
        again = rules_of(self._game).has(DealAgain)
        game = last_hand(self._game) if again and self._hands == again.max_hands else self._game
        rounds = [step.cards for step in rules_of(game).steps if isinstance(step, JudgeAt)]
        self._rounds = (rules_of(at_cards(game, cards)) for cards in rounds)
        self._rules: Rules = next(self._rounds, rules_of(game))
        self._down: dict[str, list[str]] = {name: [] for name in self._players}
        self._up: dict[str, list[str]] = {name: [] for name in self._players}
        self._boards: list[tuple[str, ...]] = [()] * len(self._rules.boards)
        self._face_up: tuple[str, ...] = ()
        self._before_runs: tuple[tuple[tuple[str, ...], ...], tuple[str, ...]] | None = None
        self._before_picks: tuple[str, ...] = ()
        self._pickers: set[str | None] = set()

    @classmethod
    def of(cls, view: View) -> Self:
        """The cards of a view. Of several runs, it has the last."""
        sight = cls(view.game, view.players)
        sight._rules = rules_of(view.game)
        sight._down = {name: list(cards) for name, cards in view.down.items()}
        sight._up = {name: list(cards) for name, cards in view.up.items()}
        sight._boards = list(view.boards[-len(sight._boards) :])
        sight._face_up = view.face_up
        return sight

    def follow(self, event: Event) -> None:
        """Move the cards of an event, as the viewer saw it."""
        kind, cards = event.kind, event.cards
        if kind in ("up", "turn", "board"):
            self._face_up += cards
        if kind == "board":
            self._boards[(event.number or 1) - 1] += cards
        elif kind == "run":
            self._before_runs = self._before_runs or (tuple(self._boards), self._face_up)
            self._boards[:], self._face_up = self._before_runs
        elif kind == "middle":
            self._before_picks, self._pickers = self._face_up, set()
        elif kind == "hand":
            self._new_hand()
        elif kind == "showdown":
            self._rules = next(self._rounds, self._rules)
        elif event.player and cards:
            _move(kind, cards, self._down[event.player], self._up[event.player])
        if kind == "take":  # Picked cards count as dealt from the dealer's left.
            self._pickers.add(event.player)
            picked = [self._up[name][-1] for name in self._players if name in self._pickers]
            self._face_up = (*self._before_picks, *picked)

    @property
    def wild(self) -> str:
        """What `View.wild` says at this point."""
        return wild_text(self._rules, self._tableau().boards, _ids(self._face_up))

    def news_of_wilds(self) -> str | None:
        """`wild`, if it has changed since this was last asked."""
        before, self._wild_as_told = self._wild_as_told, self.wild
        return None if before == self._wild_as_told else self._wild_as_told

    def wild_cards(self, player: str | None, *, turned_only: bool = False) -> frozenset[str]:
        """The cards that are wild for this player. For None, or an onlooker, those of a player with no cards.

        `turned_only` leaves out the down cards of no peek.
        """
        seat = self._players.index(player) if player in self._players else len(self._players)
        unseen = self._rules.down.seen_by == "nobody"
        tableau, wilds = self._tableau(turned_only=turned_only and unseen), NO_WILDS
        for rule in self._rules.wilds:
            if unseen or not self._hangs_on_hidden_cards(rule, player):
                wilds = rule.apply(wilds, tableau, seat)
        return frozenset(TEXTS[card] for card in ids_of(wilds.marked))

    def best_hands(self, player: str) -> Iterator[str]:
        """In words, the best that a player makes of the known cards, for each contest that is won by a hand."""
        seat = self._players.index(player)
        judge = Judge(self._rules, self._tableau(), [seat])
        contests = [contest for contest in self._rules.contests if not isinstance(contest.ranking, CardRanking)]
        for contest in contests:
            if hand := judge.best_hand(seat, contest):
                yield f"{contest.name}: {hand}" if len(contests) > 1 else str(hand)

    def lines(self) -> dict[str, list[str]]:
        """The cards so far on each line of the board that a hand may use, by its name."""
        boards, found = dict(zip(self._rules.boards, self._boards, strict=True)), {}
        for contest in self._rules.contests:
            for name, recipe in zip(contest.lines, contest.recipes, strict=False):
                for _, pile, places in (source for pick in recipe for source in pick.sources if source.places):
                    cards = [boards[pile][place] for place in places if place < len(boards[pile])]
                    found[f"{pile}, {name}" if len(boards) > 1 else name] = cards
        return found

    def _hangs_on_hidden_cards(self, rule: WildRule, player: str | None) -> bool:
        if not isinstance(rule, LowestCardWilds) or player not in self._down:
            return False
        piles = {"down": self._down[player], "up": self._up[player]}
        return any(_HIDDEN in piles[source.pile] for source in rule.sources)

    def _tableau(self, *, turned_only: bool = False) -> Tableau:
        """It has one more seat than there are players, with no cards."""
        jokers = cycle(JOKER_IDS)
        hands = [
            Holding(() if turned_only else _ids(self._down[name], jokers), _ids(self._up[name], jokers))
            for name in self._players
        ]
        boards = {name: _ids(cards, jokers) for name, cards in zip(self._rules.boards, self._boards, strict=True)}
        return Tableau([*hands, Holding(())], boards, followed(self._rules, _ids(self._face_up)))


def shared_rows(view: View) -> list[tuple[str, Sequence[str]]]:
    """The cards in the middle, row by row with a label: each board of each run, each line, and any to pick or buy."""
    rules, boards = rules_of(view.game), view.boards
    count, rows = len(rules.boards), list[tuple[str, Sequence[str]]]()
    for place, cards in enumerate(boards):
        run, number = divmod(place, count)
        label = rules.sizes.board_label(number)
        rows.append((f"run {run + 1}, {label}" if len(boards) > count else label, cards))
    rows += [*Sight.of(view).lines().items(), ("for sale" if rules.has(Auction) else "middle", view.middle)]
    return [(label, cards) for label, cards in rows if cards]


def _ids(cards: Sequence[str], jokers: Iterator[int] | None = None) -> list[int]:
    """The known cards. Text does not tell the two jokers apart, so they take their ids in turn."""
    jokers = jokers or cycle(JOKER_IDS)
    return [next(jokers) if card == "Jk" else TEXTS.index(card) for card in cards if card != _HIDDEN]


def _move(kind: str, cards: Sequence[str], down: list[str], up: list[str]) -> None:
    if kind in ("down", "receive", "buy"):
        down += cards
    elif kind in ("up", "forehead", "take"):
        up += cards
    elif kind == "turn":
        _take_out(cards, down)
        up += cards
    elif kind == "replace" and cards[0] != _HIDDEN and cards[0] in up and cards[0] not in down:
        up.remove(cards[0])
    elif kind in ("discard", "slam", "misdeal", "pass-cards", "replace"):
        _take_out(cards, down)
    elif kind == "show" and _HIDDEN not in cards:
        # The up cards come last. A player who folds shows only those.
        downs = len(cards) - len(up)
        down[:downs], up[:] = cards[:downs], cards[downs:]


def _take_out(cards: Sequence[str], down: list[str]) -> None:
    """If cards go unseen, the viewer cannot be sure of any that stay."""
    if _HIDDEN in cards:
        down[:] = [_HIDDEN] * len(down)
    for card in cards:
        down.remove(card if card in down else _HIDDEN)
