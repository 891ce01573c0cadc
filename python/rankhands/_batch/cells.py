"""From a chunk's cells to each seat's cards, marking the rows that no deck could have dealt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rankhands import _columns, _core
from rankhands._base.errors import CardError, PokerError, shown
from rankhands._base.ids import BITS, FULL_DECK, JOKER_IDS, JOKERS, card_text, cards_text, ids_of
from rankhands._batch import spellings
from rankhands._batch.layout import Layout
from rankhands._batch.sheet import Chunk, Style
from rankhands._cards import read_cards, read_hands
from rankhands._columns import Texts
from rankhands._hands import Ranking, score_mask
from rankhands._rules import MAX_CARDS, Game, Holding, rules_of, shape_at, streets_at

Masks = NDArray[np.uint64]

_FIRST_JOKER, _SECOND_JOKER = (np.uint64(BITS[joker]) for joker in JOKER_IDS)
_BITS_SET = np.array([byte.bit_count() for byte in range(256)], np.uint8)


def sizes(masks: Masks) -> NDArray[np.uint8]:
    """How many cards each mask has."""
    if count := getattr(np, "bitwise_count", None):  # From NumPy 2.
        counted: NDArray[np.uint8] = count(masks)
    else:
        counted = _BITS_SET[masks.view(np.uint8)].reshape(*masks.shape, 8).sum(axis=-1, dtype=np.uint8)
    return counted


class Dealt(NamedTuple):
    """The cards of some rows."""

    hands: Masks
    """By seat and row; 0 for an empty seat."""
    board: Masks
    bad: NDArray[np.bool_]
    texts: list[Texts]
    """Of each entry of the layout's hands, and then of the board if it has one."""


@dataclass(frozen=True)
class Dealer:
    """Reads cards by a layout, for a ranking or a game."""

    layout: Layout
    ranking: Ranking
    game: Game | None
    names: Sequence[str]
    """Of the columns."""
    seats: Sequence[str]

    def deal(self, chunk: Chunk) -> Dealt:
        """The cards of every row. Those of a bad row mean nothing."""
        dealt = self._deal(chunk, chunk.cards)
        if dealt.bad.any() and len(self.layout.columns) > 1:  # Perhaps only an NA for a card that was not dealt.
            return self._deal(chunk, lambda column: self._cells(chunk, column))
        return dealt

    def _cells(self, chunk: Chunk, column: int) -> Texts:
        return self.layout.without_blanks(chunk, column)

    def _deal(self, chunk: Chunk, cells: Callable[[int], Texts]) -> Dealt:
        layout = self.layout
        texts = [self._text(list(map(cells, group))) for group in (*layout.hands, layout.board) if group]
        masks, marks = np.zeros((layout.seats + 1, chunk.rows), np.uint64), np.zeros(chunk.rows, np.uint8)
        if layout.own or layout.split > 1:
            texts[0].parts(layout.own * (layout.split == 1), masks if layout.own else masks[:-1], marks)
        else:
            for seat in range(layout.seats):
                texts[seat].parts(0, masks[seat : seat + 1], marks)
        if layout.board:
            texts[-1].parts(0, masks[-1:], marks)
        bad, seen = marks.view(bool), masks[0]
        for mask in masks[1:] if layout.seats > 1 or layout.board or layout.own else ():
            if (seen & mask).any():
                mask ^= np.where(seen & mask & _FIRST_JOKER & ~(mask >> np.uint64(16)), _FIRST_JOKER | _SECOND_JOKER, 0)
                bad |= seen & mask != 0
            seen = seen | mask
        bad |= seen & ~np.uint64(self._deck) != 0
        bad |= masks[0] == 0 if layout.seats == 1 else np.count_nonzero(masks[:-1], axis=0) < 2
        for wrong, _ in self._miscounts(masks[:-1], masks[-1]):
            bad |= wrong
        bad[list(chunk.faults)] = True
        return Dealt(masks[:-1], masks[-1], bad, texts)

    @property
    def _deck(self) -> int:
        return _core.deck(self.ranking.code) if self.game is None else self.game.deck

    def _text(self, cards: list[Texts]) -> Texts:
        if self.layout.cells == "ids":
            cards = list(map(spellings.from_ids, cards))
        elif self.layout.cells != "text":
            suit = self.layout.cells == "rank-suit"
            cards = list(map(spellings.from_pairs, cards[suit::2], cards[not suit :: 2]))
        if len(cards) == 1:
            return cards[0]
        if self.layout.cells == "text":  # Brackets keep `A` and `s`, or `ace` and `of spades`, from making a card.
            return _columns.join([(b"][" if place else b"[", each, Style.AS_IS) for place, each in enumerate(cards)])
        return _columns.join([(b" " if place else b"", each, Style.AS_IS) for place, each in enumerate(cards)])

    def _miscounts(self, hands: Masks, board: Masks) -> list[tuple[NDArray[np.bool_], str]]:
        """Each rule about numbers of cards: the rows that break it, and the rule in words."""
        game, seats = self.game, len(hands)
        if game is None and not (seats > 1 and self.ranking.low):
            return []
        held, shared = sizes(hands), sizes(board)
        if game is None:
            if self.ranking.name in ("badugi", "eight-or-better"):
                return []
            playing = np.minimum(held + shared, 5)
            uneven = ((playing != playing.max(axis=0)) & (held > 0)).any(axis=0)
            return [(uneven, "lows of fewer than five cards compare only with lows of the same size")]
        shape = shape_at(game, max(seats, game.min_seats))
        most = MAX_CARDS if game.mechanism == "kenosha" else shape.own
        short = (shared == 1) & rules_of(game).sizes.may_share_last
        wrong = ((held > 0) & ((held + short < shape.own) | (held + short > most))).any(axis=0)
        rules = [(wrong, f"a hand of {game.name} has {_span(shape.own, most)}")]
        if game.use == "table":
            return rules
        fewest = shape.board if game.use == "others" else game.exactly[1] if game.exactly else 0
        so_far = accumulate((street.board for street in streets_at(game, max(seats, game.min_seats))), initial=0)
        boards = sorted({size for size in so_far if fewest <= size < shape.board} | {shape.board})
        allowed = f"{', '.join(map(str, boards[:-1]))} or " * (len(boards) > 1) + _span(shape.board, shape.board)
        rules.append((~np.isin(shared, boards) & ~short, f"the board of {game.name} has {allowed}"))
        if game.use == "others":
            rules.append(((held == 0).any(axis=0), f"every seat's card counts in {game.name}"))
        return rules

    def holdings(self, dealt: Dealt, row: int) -> tuple[list[Holding], tuple[int, ...]]:
        """One row's hands, with their down cards apart, and its board."""
        layout = self.layout
        owners = [self._owner(group) for group in (*layout.hands, layout.board) if group]
        read = read_hands([(owner, texts[row] or "") for owner, texts in zip(owners, dealt.texts, strict=True)])
        hands = [[(card, cards.down >> place & 1) for place, card in enumerate(cards.ids)] for cards in read]
        board = hands.pop() if layout.board else []
        if layout.own:
            hands, board = [hands[0][: layout.own]], hands[0][layout.own :]
        elif layout.split > 1:
            size, odd = divmod(len(hands[0]), layout.split)
            if odd:
                raise CardError(f"{len(hands[0])} cards do not make {layout.split} hands of one size: see --split")
            hands = [hands[0][seat * size : (seat + 1) * size] for seat in range(layout.split)]
        parted = ([[card for card, down in hand if down == side] for side in (1, 0)] for hand in hands)
        return [Holding(*sides) for sides in parted], tuple(card for card, _ in board)

    def _owner(self, group: Sequence[int]) -> str:
        first, last = (shown(self.names[column], 30) for column in (group[0], group[-1]))
        return f"column {first}" if len(group) == 1 else f"columns {first} to {last}"

    def fault(self, chunk: Chunk, dealt: Dealt, row: int) -> str:
        """What is wrong with a row that `deal` marked."""
        if row in chunk.faults:
            return chunk.faults[row]
        try:
            self._check_cells(chunk, row)
            self.holdings(dealt, row)
            hands, board = dealt.hands[:, row : row + 1].copy(), dealt.board[row : row + 1]
            self._check_deck(int(np.bitwise_or.reduce(hands, axis=None) | board[0]))
        except PokerError as error:
            return str(error)
        if np.count_nonzero(hands) < min(2, len(hands)):
            empty = next(group for group, mask in zip(self.layout.hands, hands, strict=False) if not mask[0])
            return f"there are no cards in {self._owner(empty)}"
        rule = next(rule for wrong, rule in self._miscounts(hands, board) if wrong[0])
        held = " and ".join(cards_text(reversed(ids_of(int(mask)))) for mask in hands[:, 0] if mask)
        shared = f", with the board {cards_text(reversed(ids_of(int(board[0]))))}" if board[0] else ""
        return f"{rule}, but this row has {held}{shared}"

    def _check_cells(self, chunk: Chunk, row: int) -> None:
        layout = self.layout
        kinds: dict[str, tuple[spellings.Vocabulary, ...]] = {
            "ids": ("id",),
            "suit-rank": ("suit", "rank"),
            "rank-suit": ("rank", "suit"),
        }
        found = []
        for place, column in enumerate(layout.columns):
            texts, owner = self._cells(chunk, column), self._owner([column])
            if layout.cells == "text":
                try:
                    read_cards(texts[row] or "")
                except CardError as error:
                    raise (CardError(f"{owner}: {error}") if len(self.names) > 1 else error) from None
                continue
            turns = kinds[layout.cells]
            kind = turns[place % len(turns)]
            found.append(spellings.look_up(texts, kind)[row])
            if found[-1] == spellings.WRONG:
                raise CardError(f"{owner}: {shown(texts[row])} is no card's {kind}: {spellings.HINTS[kind]}")
            if place % len(turns) and found[-2:].count(spellings.BLANK) == 1:
                raise CardError(f"{self._owner(layout.columns[place - 1 : place + 1])}: a suit or a rank is missing")

    def _check_deck(self, mask: int) -> None:
        stray = mask & ~self._deck
        if stray and self.game is not None:
            hint = ": add --set jokers=2" if stray & JOKERS and not stray & FULL_DECK else ""
            raise CardError(f"card {card_text(ids_of(stray)[0])} is not in the deck of {self.game.name}{hint}")
        if stray:
            score_mask(mask, self.ranking.code, 0)  # The evaluator words this fault.


def _span(fewest: int, most: int) -> str:
    return f"{fewest} to {most} cards" if fewest < most else f"{most or 'no'} card{'s' * (most != 1)}"
