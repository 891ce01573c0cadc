"""Why each pot went where it did, in players' words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from rankhands._base.ids import JOKERS, RANK_PLURALS, card_text, ids_of, rank_mask
from rankhands._base.money import to_money
from rankhands._rules import Contest, Declared, FollowedWilds, Inversion, SharedCardWilds
from rankhands._showdown.position import Position
from rankhands._showdown.pots import Paid
from rankhands._showdown.shares import Award, Pot
from rankhands._showdown.shown import Shown, listed, ranks_in, shown_for, trump_shown, where
from rankhands._showdown.strength import Strength, judge
from rankhands._showdown.winners import Cut, Cuts, as_declared, best_in, contesting, qualifies

__all__ = ["explain", "listed", "shown_for"]


def explain(position: Position, paid: Iterable[Paid]) -> list[Pot]:
    """The pots of a settlement, with names, money and reasons."""
    pots, number = [], 0
    for each in paid:
        view = position.for_main_pot() if number == 0 else position
        names = [f"side pot {n}" if n else "main pot" for n in range(number, number + len(each.layers))]
        pots.append(
            Pot(
                name=listed(names),
                amount=to_money(sum(layer.chips for layer in each.layers), position.game.chip),
                eligible=tuple(position.names[seat] for seat in each.layers[0].seats),
                awards=_awards(view, each),
                carry=to_money(each.carry, position.game.chip),
                notes=tuple(_notes(view, each, names, is_main=number == 0)),
            )
        )
        number += len(each.layers)
    return pots


def _players(position: Position, seats: Iterable[int]) -> str:
    return listed([position.names[seat] for seat in seats])


def _part_name(position: Position, cut: Cut, cuts: int) -> str:
    rules = position.rules
    if cut.why == "trump" and rules.trump:
        return rules.trump.contest.name
    if cut.why == "inversion" and (inversion := rules.has(Inversion)):
        return inversion.name
    if cut.why == "unopposed":
        return cut.why
    name = rules.contests[cut.part].name
    if cuts == 1 or len(rules.boards) > 1:
        return name
    return f"{name} {'half' if cut.portion * 2 == 1 else 'part'}"


def _awards(position: Position, paid: Paid) -> tuple[Award, ...]:
    awards = []
    for cut, won in zip(paid.cuts, paid.won, strict=False):
        part = _part_name(position, cut, 1 if position.reruns else len(paid.cuts))
        if position.reruns and cut.why != "unopposed":
            part = f"run {cut.run + 1} {part}"
        share = cut.portion if len(cut.seats) == 1 else cut.portion / len(cut.seats)
        for seat, chips in zip(cut.seats, won, strict=True) if share else ():
            shown = _winning(position.in_run(cut.run), cut, seat)
            awards.append(Award(part, position.names[seat], to_money(chips, position.game.chip), share, *shown))
    return tuple(awards)


def _winning(position: Position, cut: Cut, seat: int) -> Shown:
    if cut.why == "unopposed":
        return Shown("nobody else is in this pot")
    if cut.why == "inversion":
        return Shown("an equal share" if len(cut.seats) > 1 else "the only one left")
    if cut.why == "trump" and position.rules.trump:
        return trump_shown(position, seat, position.rules.trump)
    return shown_for(position, seat, cut.part)


def _notes(position: Position, paid: Paid, names: Sequence[str], *, is_main: bool) -> Iterator[str]:
    if not paid.cuts:
        yield "the pot stays"
        return
    if len(paid.layers) > 1:
        joined = (
            f"{to_money(layer.chips, position.game.chip):f} in {name} ({_players(position, layer.seats)})"
            for name, layer in zip(names, paid.layers, strict=True)
        )
        yield f"joined, as they are shared alike: {'; '.join(joined)}"
    if paid.cuts[0].why == "unopposed":
        return
    if is_main:
        yield from position.assumed
    if is_main and position.rules.has(Declared) is not None:
        said = [f"{position.names[seat]} {word}" for seat, word in sorted((position.declared or {}).items())]
        yield f"declared: {', '.join(said)}" if said else "no declarations were given, so cards speak"
    for run, cuts in groupby(paid.cuts, key=lambda cut: cut.run):
        view = position.in_run(run)
        notes = [*(_shared_wilds(view) if is_main else ()), *_run_notes(view, paid.layers[0].seats, tuple(cuts))]
        yield from (f"run {run + 1}: {note}" if position.reruns else note for note in notes)


def _shared_wilds(position: Position) -> Iterator[str]:
    """What the cards of this deal made wild for everybody."""
    for rule in position.rules.wilds:
        if isinstance(rule, FollowedWilds):
            led = ranks_in(rule.cards)
            if position.follows is None or not rank_mask(position.follows) & ~rule.cards:
                yield f"no rank follows the {led}"
            else:
                yield f"{RANK_PLURALS[position.follows]} follow the {led}, and are wild"
        elif isinstance(rule, SharedCardWilds):
            for card in ids_of(position.tableau().mask(0, rule.sources) & ~JOKERS):
                yield f"the shared {card_text(card)} makes {RANK_PLURALS[card >> 2]} wild"


def _run_notes(position: Position, seats: tuple[int, ...], cuts: Cuts) -> Iterator[str]:
    first = cuts[0]
    if not first.portion and first.why != "unclaimed":
        tied = _winning(position, first, first.seats[0]).reason
        yield f"{_players(position, first.seats)} tie with {tied}, so the pot stays"
        return
    on_merit = first.deposed or cuts
    if on_merit[0].why in ("best", "unclaimed"):
        yield from _claim_notes(position, seats, on_merit, is_inverted=bool(first.deposed))
    for cut in cuts:
        if len(cut.seats) > 1 and cut.why in ("best", "trump"):
            yield f"{_players(position, cut.seats)} tie for the {_part_name(position, cut, len(cuts))}"
    for cut in first.deposed:
        part = _part_name(position, cut, len(first.deposed))
        for seat in cut.seats:
            yield f"{position.names[seat]} would have won the {part}: {_winning(position, cut, seat).reason}"
    if first.deposed and first.seats == seats:
        yield "that leaves nobody, so they all share the pot"


def _claim_notes(position: Position, seats: tuple[int, ...], cuts: Cuts, *, is_inverted: bool) -> Iterator[str]:
    """Who is out for what they declared, which parts nobody claimed, and where those went."""
    rules = position.rules
    paid = {cut.part: cut for cut in cuts if cut.portion}
    has_terms = position.declared or any(contest.needs or contest.needs_card for contest in rules.contests)
    if len(paid) == len(rules.contests) and not has_terms:
        return
    strengths = judge(position)
    seats = tuple(seat for seat in seats if seat in strengths)  # In a hand history, a mucked hand is not judged.
    if position.declared and (declared := rules.has(Declared)):
        for halves in declared.halves:
            yield from _declaration_notes(position, halves, seats, strengths)
    claimed = [part for part, cut in paid.items() if qualifies(rules, part, strengths[cut.seats[0]])]
    unclaimed = [part for part in range(len(rules.contests)) if part not in claimed]
    if not paid:
        deciding = [part for part in unclaimed if rules.contests[part].unclaimed == "deal-again"] or unclaimed
        yield f"{_lacking(position, deciding, seats, strengths)}, so the pot stays"
        return
    carried = [part for part in unclaimed if rules.contests[part].unclaimed == "carry"]
    if carried:
        yield f"{_lacking(position, carried, seats, strengths)}, so that much is carried"
    passed_on = [part for part in unclaimed if part not in carried]
    if passed_on and not is_inverted:
        yield from _passed_on(position, passed_on, list(paid), seats, strengths)


def _passed_on(
    position: Position,
    parts: Sequence[int],
    paid: Sequence[int],
    seats: Sequence[int],
    strengths: Mapping[int, Strength],
) -> Iterator[str]:
    contests = position.rules.contests
    for group, on_board in groupby(parts, key=lambda part: contests[part].group):
        takers = [part for part in paid if contests[part].group == group] or paid
        names = listed([contests[part].name for part in takers])
        takes = "takes" if len(takers) == 1 else "take"
        whole = len(takers) == len(paid) and all(contest.unclaimed != "carry" for contest in contests)
        lacking = _lacking(position, list(on_board), seats, strengths)
        if takers[0] in parts:
            yield f"{lacking}, so the best {names} {takes} {'all' if whole else 'that share'} without it"
        else:
            yield f"{lacking}, so {names} {takes} {'all' if whole else 'that share'}"


def _lacking(position: Position, parts: Sequence[int], seats: Sequence[int], strengths: Mapping[int, Strength]) -> str:
    """Why nobody claims these parts: `nobody has a low or a spade in the hole`."""
    rules, clauses, wanted = position.rules, [], []
    for part in parts:
        contest, best = rules.contests[part], best_in(part, seats, strengths)
        if strengths[best[0]].scores[part] < contest.qualifier:
            wanted.append(_wanted(contest, is_named=len(rules.contests) > 1))
        elif any(qualifies(rules, part, strengths[seat]) for seat in best) and position.declared:
            clauses.append(f"nobody who is playing for the {contest.name} can claim it")
        else:
            needed = ids_of(contest.needs_card)
            cards = f"the {card_text(needed[0])}" if len(needed) == 1 else "one of the cards that it needs"
            has = "has" if len(best) == 1 else "have"
            who = _players(position, best)
            clauses.append(f"{who} {has} the best {contest.name} hand, but not {cards} in the hole")
    return ", and ".join([f"nobody has {' or '.join(wanted)}"] * bool(wanted) + clauses)


def _wanted(contest: Contest, *, is_named: bool) -> str:
    """What claims a contest: `a low`, `a spade in the hole`, or `a pair of nines or better for high`."""
    if contest.needs:
        return f"{contest.needs} or better" + (f" for {contest.name}" if is_named else "")
    return f"{'an' if contest.name[0].lower() in 'aeio' else 'a'} {contest.name}{where(contest)}"


def _declaration_notes(
    position: Position, halves: tuple[int, int], seats: Sequence[int], strengths: Mapping[int, Strength]
) -> Iterator[str]:
    rules = position.rules
    for seat in (seat for seat in seats if strengths[seat].declared == "both"):
        failures = []
        for part, side in zip(halves, ("high", "low"), strict=True):
            best = best_in(part, contesting(side, seats, strengths), strengths)
            if not qualifies(rules, part, strengths[seat]):
                failures.append(f"does not qualify for the {rules.contests[part].name}")
            elif best != (seat,):
                failures.append(f"{'only ties' if seat in best else 'loses'} the {rules.contests[part].name}")
        if failures:
            yield f"{position.names[seat]} declared both, but {' and '.join(failures)}, and so is out"
    if not as_declared(rules, halves, seats, strengths):
        board = rules.sizes.board_in_words(rules.contests[halves[0]].group)
        on_board = f" on {board}" if len(rules.boards) > 1 else ""
        yield f"the declarations leave no winner{on_board}, so cards speak"
