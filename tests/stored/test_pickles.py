"""A new pickle is public data alone, and the names in old pickles are still answered."""

import copy
import copyreg
import dataclasses
import functools
import importlib
import io
import json
import pickle
import pickletools
import random
import re
import subprocess
import sys

import pytest

import rankhands as rh
from rankhands._stored import release_1
from tests.stored import make
from tests.stored.facts import differences, facts, finish, play_on, read

CLASSES = [name for name in rh.__all__ if isinstance(getattr(rh, name), type)]
ALLOWED = {*sys.stdlib_module_names, "numpy"}


@pytest.fixture(autouse=True)
def plain_exceptions(monkeypatch):
    """Importing Dask has tblib take over the pickling of every exception, for the whole process."""
    for kind in list(copyreg.dispatch_table):
        if issubclass(kind, BaseException):
            monkeypatch.delitem(copyreg.dispatch_table, kind)


def names_in(data):
    """The module and name of every class and function that opening a pickle looks up."""
    names = set()

    class Reader(pickle.Unpickler):
        def find_class(self, module, name):
            names.add((module, name))
            return super().find_class(module, name)

    Reader(io.BytesIO(data)).load()
    return names


def private_names_in(data):
    return {
        (module, name)
        for module, name in names_in(data)
        if (name not in rh.__all__ if module == "rankhands" else module.split(".")[0] not in ALLOWED)
        or (module, name) == ("builtins", "getattr")  # A bound method, which may be a private one.
    }


@functools.cache
def samples():
    table = rh.Table(make.STACKS, seed=1)
    deal = table.deal("holdem")
    return {**dict(make.values()), "Table": table, "Deal": deal, "Bot": rh.Bot(1)}


@functools.cache
def pickled_samples():
    return {name: pickle.dumps(value) for name, value in samples().items()}


def twins(value):
    yield copy.deepcopy(value)
    for protocol in (0, 2, pickle.HIGHEST_PROTOCOL):
        yield pickle.loads(pickle.dumps(value, protocol))


def same(first, second):
    assert list(differences(first, second))[:5] == [] and first == second


def test_a_private_name_is_noticed():
    assert private_names_in(pickle.dumps(release_1.Shape(1, 2, 3))) == {("rankhands._stored.release_1", "Shape")}
    assert private_names_in(pickle.dumps(rh.Bot().act)) == {("builtins", "getattr")}


def test_every_public_class_has_a_sample():
    """A new class needs one in `make.values`."""
    met = {name for data in pickled_samples().values() for module, name in names_in(data) if module == "rankhands"}
    assert set(CLASSES) - met == set()


def test_a_new_pickle_names_nothing_private_however_much_the_value_was_used():
    for name, value in samples().items():
        assert private_names_in(pickled_samples()[name]) == set(), name
        facts(value)
        assert private_names_in(pickle.dumps(value)) == set(), name


def test_a_new_pickle_holds_no_private_attribute():
    numpys = ("_reconstruct", "_frombuffer")
    for name, data in pickled_samples().items():
        texts = {argument for _, argument, _ in pickletools.genops(data) if isinstance(argument, str)}
        assert [text for text in texts if re.fullmatch(r"_[a-z]\w*", text) and text not in numpys] == [], name


def test_a_pickle_or_a_copy_is_the_same_as_the_original():
    for name, value in samples().items():
        seen = facts(value)
        same(seen, facts(pickle.loads(pickled_samples()[name])))
        same(seen, facts(copy.deepcopy(value)))


def test_values_that_compare_still_compare_equal_in_every_protocol():
    for name, value in samples().items():
        if not name.startswith(("View", "Table", "Deal", "Bot")) and not isinstance(value, Exception):
            assert all(twin == value for twin in twins(value)), name


def test_showdowns_that_pay_alike_for_other_reasons_differ():
    first, second = (rh.showdown("cowboy", {"ann": card, "bob": "2c"}) for card in ("Ac", "Kc"))
    assert first != second
    assert copy.deepcopy(first) != copy.deepcopy(second)


@pytest.mark.parametrize("game", rh.games())
def test_a_deal_and_its_views_are_copied_at_any_moment(game):
    rules = rh.game(game, jokers=2) if rh.game(game).ranking == "high" else rh.game(game)

    def start():
        table = rh.Table(make.STACKS, seed=len(game))
        return table, table.deal(rules, deck="Jk 2c Jk" if rules.jokers else None)

    actions = make.some_actions(start()[1], random.Random(game), misdeal=True)[:60]
    table, deal = start()
    copies = []
    for place, action in enumerate(actions):
        if place % 12 == 0:
            copies.append((place, copy.deepcopy((deal, table) if place % 24 else (table, deal))))
        view = deal.view(deal.to_act)
        twin = copy.deepcopy(view)
        assert twin.as_dict() == view.as_dict()
        assert twin.random_action(random.Random(place)) == view.random_action(random.Random(place))
        make.take(deal, action)
    seen, state = finish(deal, []), play_on(table)
    for place, pair in copies:
        twin_deal, twin_table = sorted(pair, key=lambda each: isinstance(each, rh.Table))
        same(seen, finish(twin_deal, actions[place:]) | {"views": []})
        same(state, play_on(twin_table))


@pytest.mark.parametrize("game", rh.games())
def test_a_pickled_view_names_no_card_that_its_player_may_not_know(game):
    deal, rng = rh.Table(make.STACKS, seed=2).deal(game), random.Random(2)
    for _ in range(8):
        for player in (None, "ann"):
            view = deal.view(player)
            known = set(re.findall(r'"([2-9TJQKA][cdhs])"', json.dumps(view.as_dict())))
            state = view.__getstate__()["data"]
            assert all(value == getattr(view, name) for name, value in state.items())
            texts = {argument for _, argument, _ in pickletools.genops(pickle.dumps(view))}
            assert texts & set(make.DECK) - {view.game.card_to_win} == known - {view.game.card_to_win}
        if not deal.over:
            deal.act(deal.view(deal.to_act).random_action(rng))


def test_a_shallow_copy_plays_on_without_touching_the_original():
    table = rh.Table(make.STACKS, seed=1)
    deal = table.deal("holdem")
    deal.act("raise 0.50")
    before = facts(table), facts(deal)
    make.some_actions(copy.copy(deal), random.Random(1))
    twin = copy.copy(table)
    assert facts(twin) == before[0]
    play_on(twin)
    assert (facts(table), facts(deal)) == before


class Bluffer(rh.Bot):
    nerve = 0

    def __init__(self):
        super().__init__(1, samples=7)
        self.nerve, self._grudges = 3, ["ann"]


def test_a_subclass_and_a_users_own_attributes_are_kept():
    table = rh.Table(["ann", "bob"])
    table.venue = "the kitchen"
    for bot, table_twin in twins((Bluffer(), table)):
        assert (type(bot), bot.nerve, bot._grudges, repr(bot)) == (Bluffer, 3, ["ann"], repr(Bluffer()))
        assert table_twin.venue == "the kitchen"
    bot = Bluffer()
    assert copy.copy(bot)._grudges is bot._grudges


def test_a_later_format_is_refused_by_name():
    game = rh.game("holdem")
    with pytest.raises(rh.PokerError, match="Game was pickled by a later release"):
        object.__new__(rh.Game).__setstate__(game.__getstate__() | {"format": 99})


OLD_NAMES = [(module, name) for module, names in release_1.MODULES.items() for name in names]


def test_the_old_names_are_just_those_in_release_1s_pickles():
    texts = [text for case in read("pickles").values() for text in case["pickles"].values()]
    texts += [case["alone"] for case in read("deals").values()]
    met = {pair for text in texts for pair in names_in(bytes.fromhex(text)) if pair[0].startswith("rankhands.")}
    assert met == set(OLD_NAMES)


@pytest.mark.parametrize(("module", "name"), OLD_NAMES)
def test_an_old_name_in_a_module_that_still_exists_can_hold_its_old_values(module, name):
    """If this fails, leave `Name = OldTuple` in the module, and call today's class something else."""
    found, wanted = getattr(importlib.import_module(module), name), release_1.class_named(name)
    if found is not wanted:
        values = tuple(range(len(wanted._fields)))
        assert found.__new__(found, *values)[: len(values)] == values


def test_an_opened_dataclass_has_every_field_of_todays():
    """A field that is added to a public dataclass needs a default, which old pickles then show."""
    for case in read("pickles").values():
        opened = pickle.loads(bytes.fromhex(case["pickles"]["fresh"]))
        for value in opened if type(opened) in (list, tuple) else [opened]:
            if dataclasses.is_dataclass(value):
                assert [field.name for field in dataclasses.fields(value) if not hasattr(value, field.name)] == []


def test_a_module_that_never_was_is_still_missing():
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("rankhands._games.never")


@pytest.mark.parametrize("name", ["Street", "Event of rohr", "Payment", "Showdown side pots"])
def test_an_old_pickle_opens_in_a_new_process_and_is_written_again_as_public_data(name):
    case = read("pickles")[f"version-1/{name}"]
    script = "import pickle, sys; pickle.dump(pickle.load(sys.stdin.buffer), sys.stdout.buffer)"
    old = bytes.fromhex(case["pickles"]["fresh"])
    new = subprocess.run([sys.executable, "-c", script], input=old, capture_output=True, check=True).stdout
    assert private_names_in(new) == set()
    assert list(differences(case["seen"], json.loads(json.dumps(facts(pickle.loads(new)))))) == []
