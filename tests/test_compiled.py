"""The modules that a wheel holds compiled behave as their source does, which is what an editable install runs."""

import inspect
from decimal import Decimal
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import polars as pl
import pytest

import rankhands as rh

LISTED = (Path(__file__).resolve().parents[1] / "src" / "typed_modules.txt").read_text().splitlines()[1:]


def test_nothing_public_is_compiled():
    package = Path(rh.__file__).parent
    public = [inspect.unwrap(getattr(rh, name)) for name in rh.__all__]
    homes = {Path(inspect.getfile(each)) for each in public if inspect.isclass(each) or inspect.isfunction(each)}
    assert package / "_table" / "deal.py" in homes
    assert all((package / module).is_file() for module in LISTED)
    assert homes.isdisjoint(package / module for module in LISTED)


@pytest.mark.parametrize("game", ["holdem", "omaha-hi-lo", "seven-card-stud"])
@pytest.mark.parametrize("chips", [2**31, 2**62, 2**64, 10**29])
def test_no_amount_of_chips_overflows(game, chips):
    stacks = {"ann": chips - 1, "bob": chips, "cy": chips + 1}
    for seed in range(8):
        table, rng = rh.Table(stacks, seed=seed, chip="0.01"), Random(seed)
        deal = table.deal(game, betting="no-limit")
        while not deal.over:
            view = deal.view(deal.to_act)
            deal.act("all-in" if seed % 2 else view.random_action(rng))
        cents = [int(f"{amount:f}".replace(".", "")) for amount in (*table.stacks.values(), table.carry)]
        assert min(cents) >= 0
        assert sum(cents) == 300 * chips


def test_numpy_values_are_taken_wherever_a_user_may_give_them():
    def played(name, number):
        stacks = {name("ann"): number(5), name("bob"): number(3), name("cy"): number(4)}
        table = rh.Table(stacks, seed=number(7), buy_in=number(2))
        deal = table.deal(name("holdem"), [number(51), number(3)], sit_out=[name("cy")])
        deal.act(rh.Action(name("raise"), number(1)))
        seen = deal.view(name(deal.to_act)).as_dict()
        deal.act(name("fold"))
        hands = {name("ann"): [number(51), number(50)], name("bob"): name("2c 2d")}
        result = rh.showdown(
            name("holdem"), hands, name("3h 8s 9d Jc Kh"), dict.fromkeys(hands, number(2)), carry=number(1)
        )
        return seen, table.as_dict(), result.as_dict()

    assert played(np.str_, np.int64) == played(str, int)


class NumpyRandom(Random):
    """The same numbers, in NumPy's types."""

    getrandbits = Random.getrandbits

    def random(self):
        return np.longdouble(super().random())

    def randint(self, a, b):
        return np.int64(super().randint(a, b))

    def choice(self, seq):
        return np.int64(super().choice(seq))

    def sample(self, population, k):
        return np.array(super().sample(population, k))


@pytest.mark.parametrize("game", [*rh.games(), "seven-card-stud+betting=limit+open-pair-big-bet"])
def test_a_generator_may_answer_in_numpy_numbers(game):
    def played(rng):
        deal = rh.Table(["ann", "bob", "cy"], seed=2).deal(game)
        while not deal.over:
            deal.act(deal.view(deal.to_act).random_action(rng))
        return deal.actions

    assert played(NumpyRandom(1)) == played(Random(1))


@pytest.mark.parametrize("column", [np.array, pd.Series, pl.Series, iter])
def test_names_may_come_in_any_column(column):
    table = rh.Table({"ann": 5, "bob": 5, "cy": 5, "dee": 5, "ed": 0, "flo": 0})
    deal = table.deal("seven-card-stud", sit_out=column(["bob", "cy"]), donate=column(["ed", "flo"]))
    assert deal.players == ("dee", "ed", "flo", "ann")
    table.call_off()
    assert table.deal("seven-card-stud", sit_out=column([]), donate=column([])).players == ("bob", "cy", "dee", "ann")


@pytest.mark.parametrize("odd", [None, 1.5, b"ann", [], [[]], {"ann": []}, ("ann", 1, 2), object(), Decimal("NaN")])
def test_a_value_of_the_wrong_type_is_used_or_refused_in_words(odd):
    names, hands, board = ["ann", "bob"], {"ann": "As Ks", "bob": "2c 2d"}, "3h 8s 9d Jc Kh"
    calls = [
        lambda: rh.Table(odd),
        lambda: rh.Table([odd, "bob"]),
        lambda: rh.Table({"ann": odd, "bob": 1}),
        lambda: rh.Table(names).join(odd),
        lambda: rh.Table(names).leave(odd),
        lambda: rh.Table(names).buy_in(odd),
        lambda: rh.Table(names).deal(odd),
        lambda: rh.Table(names).deal("holdem").view(odd),
        lambda: rh.Table(names).deal("holdem").misdeal(odd, odd),
        lambda: rh.showdown("holdem", odd, board),
        lambda: rh.showdown("holdem", hands, odd),
        lambda: rh.showdown("holdem", hands | {"bob": odd}, board),
        lambda: rh.showdown("holdem", hands, board, {"ann": odd}),
        lambda: rh.showdown("holdem+hi-lo+declare", hands, board, declared={"ann": odd, "bob": "low"}),
    ]
    calls += [partial(rh.Table, names, **{key: odd}) for key in ("seed", "chip", "buy_in")]
    for key in ("deck", "sit_out", "donate", "shuffles", "min_raise"):
        calls.append(partial(rh.Table(names).deal, "holdem", **{key: odd}))
    for action in (odd, rh.Action(odd), rh.Action("raise", odd), rh.Action("raise", Decimal(1), odd, odd)):
        calls.append(partial(rh.Table(names).deal("holdem").act, action))
    for key in ("bets", "folded", "carry", "chip", "fees", "all_in", "declared", "follows", "rake"):
        calls.append(partial(rh.showdown, "holdem", hands, board, **{key: odd}))
    refusals = []
    for call in calls:
        try:
            call()
        except rh.PokerError as error:
            refusals.append(str(error))
    assert len(refusals) > len(calls) / 3
    assert all(refusals)
