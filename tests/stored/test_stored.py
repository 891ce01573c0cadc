"""What earlier releases stored still opens, and what they answered still holds. `make.py` made the fixtures."""

import json
import pickle
import random
import tomllib

import pytest

import rankhands as rh
from rankhands._rules.options import OPTIONS
from rankhands._rules.parts import PART_KEYS
from tests.cli import shell
from tests.stored.facts import differences, facts, finish, json_lines, outcome, play_on, read, save, scores, verdict


def each(*kinds):
    assert all(map(read, kinds))
    cases = {f"{kind}/{name}": case for kind in kinds for name, case in read(kind).items()}
    return pytest.mark.parametrize("case", cases.values(), ids=cases)


def holds(pinned, found):
    assert list(differences(pinned, json.loads(json.dumps(found))))[:5] == []


def opened(text):
    return pickle.loads(bytes.fromhex(text))


def test_a_lost_or_changed_value_is_noticed_and_a_new_key_is_not():
    pinned = {"a": [1, {"b": "2"}], "c": {}}
    assert not list(differences(pinned, {"a": [1, {"b": "2", "new": 0}], "c": {}, "new": 0}))
    for change in [{"a": [1]}, {"a": [1, {}]}, {"a": [1, {"b": 2}]}, {"a": [True, {"b": "2"}]}, {"c": {"ann": 1}}]:
        assert list(differences(pinned, pinned | change))


def corrected(game, seen):
    """When the last rival folded in no peek hi-lo, the first release showed that player their own turned cards as down
    cards. Everybody else saw them up, which is right; and nobody in no peek sees more than the others do."""
    if game != "no-peek+hi-lo":
        return seen
    public = seen["last_views"][0]
    piles = {"down": public["down"], "up": public["up"]}
    hands = {name: public["down"][name] + public["up"][name] for name in public["players"]}
    return seen | {
        "last_views": [view | piles | {"hand": hands.get(view["player"], [])} for view in seen["last_views"]]
    }


@each("plays", "all-ins")
def test_a_seed_deals_the_same_night(case):
    table = rh.Table(case["stacks"], seed=case["seed"])
    for deal in case["deals"]:
        for player in deal["buy_in"]:
            table.buy_in(player)
        holds(corrected(case["game"], deal["seen"]), finish(table.deal(case["game"]), deal["actions"]))
        holds(deal["table"], table.as_dict())
    holds(case["after"], play_on(table))


@each("nights")
def test_a_log_replays(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save({"night.jsonl": case["log"]}, tmp_path)
    holds(case["replay"], json.loads(shell.run("replay night.jsonl --json")))


@each("pickles")
def test_a_pickle_opens_whole(case):
    for text in case["pickles"].values():
        holds(case["seen"], facts(opened(text)))


@each("deals")
def test_a_pickled_deal_plays_on_at_its_table(case):
    table, deal = opened(case["with_table"])
    holds(case["before"], {"table": facts(table), "deal": facts(deal)})
    holds(case["after"], {"deal": finish(deal, case["actions"]), "table": play_on(table)})
    holds(case["after"]["deal"], finish(opened(case["alone"]), case["actions"]))


@each("bots")
def test_a_pickled_bot_keeps_its_samples_and_its_random_numbers(case):
    bots = opened(case["pickle"]), opened(case["pickle"])
    assert repr(bots[0]) == case["repr"]
    deal, rng = rh.Table(["ann", "bob", "cy"], seed=1).deal("seven-card-stud"), random.Random(1)
    while not deal.over:
        view = deal.view(deal.to_act)
        assert bots[0].act(view) == bots[1].act(view)
        deal.act(view.random_action(rng))


@each("tables")
def test_a_stored_table_plays_on(case):
    table = opened(case["pickle"])
    holds(case["seen"], facts(table))
    holds(case["after"], play_on(table))
    holds(case["from_dict"], play_on(rh.Table.from_dict(case["state"])))


@each("hands")
def test_scores_and_masks_mean_the_same(case):
    holds(case["seen"], scores(*case["arguments"]))


@each("game-files", "home-files")
def test_a_game_file_is_the_same_game(case, tmp_path):
    save(case["files"], tmp_path)
    holds(case["seen"], facts(rh.game(tmp_path / case["name"])))


@each("home-files")
def test_a_game_file_pays_the_same(case, tmp_path):
    save(case["files"], tmp_path)
    game = rh.game(tmp_path / case["name"])
    for showdown in case["showdowns"]:
        holds(showdown["verdict"], verdict(game, *showdown["cards"]))
    for deal in case["deals"]:
        holds(deal["outcome"], outcome(game, case["stacks"], deal["seed"], deal["actions"]))


def test_every_key_of_a_game_file_is_in_a_stored_one():
    cases = [*read("game-files").values(), *read("home-files").values()]
    files = [tomllib.loads(text) for case in cases for text in case["files"].values()]
    assert set(OPTIONS) - {key for file in files for key in file} == set()
    part_keys = {key for file in files for part in file.get("part", ()) for key in part}
    assert set(PART_KEYS) - part_keys == set()


@each("showdowns")
def test_a_showdown_pays_the_same(case):
    result = rh.showdown(*case["arguments"], **case["keywords"])
    holds(case["result"], result.as_dict())
    assert str(result) == case["text"]


@each("equities")
def test_an_exact_equity_is_the_same(case):
    holds(case["result"], rh.equity(case["players"], **case["keywords"]).as_dict())


def keys_of(value, where=""):
    """The path of every key. A name that is data, such as a category that came up, has no path."""
    if isinstance(value, list):
        return {path for each in value for path in keys_of(each, f"{where}[]")}
    if not isinstance(value, dict) or where.endswith(("winning_hands", "payments")):
        return set()
    return {path for key, each in value.items() for path in (f"{where}.{key}", *keys_of(each, f"{where}.{key}"))}


@each("commands")
def test_a_command_prints_the_same_json(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(case["files"], tmp_path)
    printed = json_lines(shell.spawn(case["line"]).stdout)
    if case["varies"]:
        assert keys_of(case["printed"]) - keys_of(printed) == set()
    else:
        holds(case["printed"], printed)
