"""Scores and winners for a chunk of rows, from the one judge."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rankhands._arrays.counts import Checker
from rankhands._arrays.faults import check_deal
from rankhands._arrays.order import CardOrder, check_order_tells
from rankhands._arrays.piles import Flags, Masks, Piles, sizes_of
from rankhands._arrays.seating import any_cards, dealt_order, sides_in
from rankhands._arrays.verdicts import Verdicts, judge_piles, part_names
from rankhands._arrays.words import Words
from rankhands._base.errors import CardError, PokerError
from rankhands._batch.cells import CellReader, ChunkCards
from rankhands._batch.sheet import Chunk
from rankhands._batch.words import read_words
from rankhands._cards import read_hands
from rankhands._hands import Ranking, score_mask
from rankhands._rules import Game, Part, at_cards, rules_of
from rankhands._showdown.validator import BOARD_LABEL, check_table_size, no_parentheses

Scores: TypeAlias = NDArray[np.uint32]


class JudgedRows(NamedTuple):
    """What some rows come to. The values of a bad row mean nothing."""

    scores: Scores
    """By part of the pot, seat and row."""
    seated: Flags
    """By seat and row: whether there is a score."""
    is_dealt: Sequence[Flags | None]
    """By part and row: whether the row has that part's run of the board. None where all have."""
    winners: Masks
    """By part and row, with a bit for each seat that wins it. Left at 0 where there is only one hand."""
    paid_in_full: Flags
    """By row: whether the winners share all of the pot, with no part of it carried."""
    bad: Flags
    empty: Flags
    fault: str | None
    """Where the first bad row is, and what is wrong with it."""

    def seated_in(self, part: int) -> Flags:
        """By seat and row: whether there is a score in this part."""
        rows = self.is_dealt[part]
        return self.seated if rows is None else self.seated & rows


class RowJudge:
    """Judges rows by a game, or else by a ranking and its wilds."""

    def __init__(self, reader: CellReader, game: Game | None, ranking: Ranking, wild: int) -> None:
        self._reader, self._ranking, self._alone = reader, ranking, reader.layout.seats == 1
        if game is None:
            self._game, self._checker, self._rules = None, None, any_cards(ranking, wild)
            self.parts: tuple[Part, ...] = (Part("hand", ranking),)
            return
        if not self._alone:
            check_table_size(game, reader.layout.seats)
        if reader.layout.follows is None:
            check_order_tells(game, "name a column with --follows")
        sizes = rules_of(game).sizes
        if sizes.judged_early:  # A column of scores has one ranking, so every row is of one round.
            game = at_cards(game, len(sizes.own) + sizes.boards[-1])
        self._game, self._checker, self._rules = game, Checker(game, alone=self._alone), rules_of(game)
        self.parts = tuple(
            replace(part, name=name) for part, name in zip(game.parts * game.runs, part_names(game), strict=True)
        )

    def judge(self, chunk: Chunk) -> JudgedRows:
        """Every row of a chunk."""
        order = CardOrder(self._rules, follower_is_stated=self._reader.layout.follows is not None)
        cards = self._reader.read(chunk, sides_in(self._rules), dealt_order(self._rules), order)
        words, misread = read_words(self._reader, self._game, chunk) if self._game else (Words(None, None), {})
        piles, bad = words.added_to(cards.piles, 0)
        seated = piles.live
        bad |= cards.bad
        bad[list(misread)] = True
        if self._alone and self._rules.down_cards_matter:
            bad = bad | (piles.masks[0] == 0)
        may_carry = bool(piles.later_runs) or any(contest.unclaimed == "carry" for contest in self._rules.contests)
        found = Verdicts.blank(
            chunk.rows, piles.seats, len(self.parts), shares=may_carry and not self._alone, winners=not self._alone
        )
        if chunk.rows:
            bad = bad | (judge_piles(self._checker, piles, found) if self._checker else self._judge_any(piles, found))
        winners = np.zeros((chunk.rows, len(self.parts)), np.uint64) if found.winners is None else found.winners
        winners[bad] = 0
        empty = chunk.empty() if bad.any() else np.zeros(chunk.rows, bool)
        faulty, fault = bad & ~empty, None
        if faulty.any():
            row = int(faulty.argmax())
            why = chunk.faults.get(row) or misread.get(row) or self._fault(chunk, cards, words, row)
            fault = f"{chunk.place(row)}: {why}"
        paid_in_full = ~bad
        if found.shares is not None:
            paid_in_full[~bad] = np.isclose(found.shares[~bad].sum(axis=1), 1, rtol=1e-9)
        scores = np.ascontiguousarray(found.scores.T)
        by_run: list[Flags | None] = [None, *(run.rows for run in piles.later_runs)]
        by_run += [np.zeros(chunk.rows, bool)] * ((self._game.runs if self._game else 1) - len(by_run))
        is_dealt = [rows for rows in by_run for _ in self._rules.contests]
        return JudgedRows(scores, seated & ~bad, is_dealt, winners.T, paid_in_full, faulty, empty, fault)

    def _judge_any(self, piles: Piles, found: Verdicts) -> Flags:
        """With no game, a hand may have any number of cards. Returns the bad rows."""
        bad = piles.misdealt(self._rules.deck)
        if not self._alone and not self._ranking.compares_any_sizes:
            held = sizes_of(piles.masks)
            playing = np.minimum(held[:-1] + held[-1], 5)
            bad |= ((playing != playing.max(axis=0)) & (held[:-1] > 0)).any(axis=0)
        piles.judge(self._rules).decide(piles, *found)
        return bad

    def _fault(self, chunk: Chunk, cards: ChunkCards, words: Words, row: int) -> str:
        """What is wrong with a bad row, in the words of the readers and the validator of one deal."""
        try:
            labels, hands, board = self._reader.one_row(chunk, cards, row, len(self._rules.boards))
            if self._game is None:
                read = read_hands([*zip(labels, hands, strict=True), (BOARD_LABEL, board)])
                score_mask(sum(each.mask for each in read), self._ranking.code, 0)
                raise CardError("lows of fewer than five cards compare only with lows of the same size")
            order, follows = dealt_order(self._rules), words.follows(row)
            live = check_deal(self._game, labels, hands, board, alone=self._alone, order=order, follows=follows)
            words.check_row(row, labels, live)
            raise no_parentheses(self._game, labels[0])
        except PokerError as error:
            return str(error)
