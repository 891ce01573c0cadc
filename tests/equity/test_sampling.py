"""Sampled equity against exact equity, and one seed giving one answer wherever it runs."""

import multiprocessing
import pickle
import random
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from statistics import fmean, pstdev

import pytest

import rankhands as rh
from rankhands._hands import kernel
from tests.cli.shell import run
from tests.equity.spots import LateStreet
from tests.showdown import brute
from tests.showdown.deals import random_modifiers

SPOTS = {
    "hands": {"players": ["AhKh", "QsQd"]},
    "weights": {"players": ["AA", "QQ:0.01,22"]},
    "card removal": {"players": ["AA,KK,AKs:5", "AK,AA:0.2", "KK,A5s"], "board": "Kd 4s 3s"},
    "too wide to join": {"players": ["22+,A2+,AK:4", "AT+,KJ+:0.3,99+", "AJ+,KQ,77+"], "board": "Ah Kd 7c 7d 2s"},
    "mostly colliding": {"players": ["QQ+", "QQ+", "QQ+,AKs", "KK+,JJ:0.01"], "board": "Qd 9s 3s 2c"},
    "seldom possible": {"players": ["AA,33:1e-30", "AA,22:3e-30", "AA,44:1e-30"], "board": "Kd 9s 3s"},
    "range and random": {"players": ["random", "JTs+"], "board": "Qd 9s 3s", "game": "holdem+deuces-wild+hi-lo"},
    "stud": {"players": ["(QQ+) 7c 8c 9d 2s", "(Ks 4s ??) 5c 6d Th 3h"], "game": "chicago", "dead": "As Js"},
    "jokers": {"players": ["Ah", "Kd Kc"], "board": "2c 7d 9h", "jokers": 2},
}


@pytest.mark.parametrize("spot", SPOTS.values(), ids=SPOTS)
def test_the_stated_error_is_honest_and_there_is_no_bias(spot):
    exact = rh.equity(**spot, exact=True)
    runs = [rh.equity(**spot, exact=False, samples=5000, seed=seed) for seed in range(100)]
    for seat, truth in enumerate(exact.equity):
        misses = [(odds.equity[seat] - truth) / odds.stderr[seat] for odds in runs]
        assert abs(fmean(misses)) < 0.4  # Four standard errors of the mean of a hundred.
        assert 0.75 < pstdev(misses) < 1.25


@pytest.mark.parametrize("name", brute.GAMES)
def test_every_game_samples_to_its_exact_value_alike_on_every_kernel(name):
    rng = random.Random(name)
    street = LateStreet(rng, name, random_modifiers(rng, name), hidden=2, spare=8)
    exact, answers = street.equity(exact=True), []
    for each in rh.kernels():
        with kernel.using(each):
            answers.append(street.equity(exact=False, samples=6001, seed=5))
    sampled = answers[0]
    assert all(answer == sampled for answer in answers)
    assert (sampled.deals, sampled.exact) == (6001, False)
    for seat, truth in enumerate(exact.equity):
        assert abs(sampled.equity[seat] - truth) <= 4.5 * sampled.stderr[seat]
        assert sampled.categories[seat] == pytest.approx(exact.categories[seat], abs=0.03)


def test_the_last_seat_of_a_full_table_is_dealt_as_fairly_as_the_first():
    odds = rh.equity(["random"] * 23, samples=200_000, seed=1)
    assert all(abs(share - 1 / 23) < 4.5 * error for share, error in zip(odds.equity, odds.stderr, strict=True))
    assert odds.categories[-1]["pair"] == pytest.approx(58627800 / 133784560, abs=0.005)
    assert rh.equity(["??"] * 52, "cowboy", samples=300, seed=1).win_rate == [0] * 52


def test_a_seed_keeps_its_answer():
    assert rh.equity(["AhKh", "QsQd"], exact=False, seed=1).wins == [460037, 536114]


def test_an_unseeded_run_says_how_to_repeat_it():
    first = rh.equity(["AhKh", "random"], samples=5000)
    assert rh.equity(["AhKh", "random"], samples=5000, seed=first.seed) == first
    assert rh.equity(["AhKh", "random"], samples=5000).seed != first.seed


JOBS = [
    {"players": ["QQ+,AKs", "TT+:0.5,AQ", "random"], "samples": 700_001, "seed": 7},
    {"players": ["AhKh", "random"], "exact": False, "max_error": 0.0008, "seed": 7},
    {"players": ["KK+", "AQs,JJ:0.3"], "game": "holdem+deuces-wild", "board": "7c", "exact": True},
]


@pytest.mark.parametrize("job", JOBS)
def test_threads_and_executors_give_one_answer(job):
    alone = rh.equity(**job, threads=1)
    assert rh.equity(**job, threads=5) == alone
    with ThreadPoolExecutor(3) as pool:
        assert rh.equity(**job, executor=pool) == alone
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert rh.equity(**job, executor=pool) == alone
    assert pickle.loads(pickle.dumps(alone)) == alone


def test_a_dask_cluster_gives_that_answer_too():
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        for job in JOBS:
            assert rh.equity(**job, executor=client.get_executor()) == rh.equity(**job)
        line = "equity AhKh QQ+ --samples 2000000 --seed 3 --json"
        with distributed.get_task_stream(client) as tasks:
            assert run(f"{line} --scheduler {cluster.scheduler_address}") == run(line)
        assert tasks.data


def test_sampling_until_an_error_is_reached():
    odds = rh.equity(["AhKh", "QsQd"], exact=False, max_error=0.001, seed=1)
    assert 0.0009 < max(odds.stderr) <= 0.001
    assert rh.equity(["AhKh", "QsQd"], exact=False, max_error=0.001, samples=20_001, seed=1).deals == 20_001


def test_a_sample_never_claims_to_be_certain():
    odds = rh.equity(["AsKs", "random"], board="Qs Js Ts", exact=False, samples=1000, seed=1)
    assert (odds.equity, odds.stderr) == ([1, 0], [0.001, 0.001])


def test_what_is_enumerated_by_default():
    assert rh.equity(["QQ+,AKs", "TT+,AQ"]).exact
    assert not rh.equity(["AhKh", "random", "random"]).exact
    assert rh.equity(["AhKh", "QsQd"], board="2c 3c 4c", samples=990).exact
    assert not rh.equity(["AhKh", "QsQd"], board="2c 3c 4c", samples=989).exact


@pytest.mark.parametrize("run_as", [{"samples": 3_000_000}, {"exact": True}])
def test_progress_rises_to_its_total(run_as):
    calls = []
    rh.equity(["QQ+", "TT+,AK"], **run_as, progress=lambda done, total: calls.append((done, total)))
    assert len(calls) > 1 and calls == sorted(calls) and calls[-1][0] == calls[-1][1]


def test_an_interruption_ends_a_run_that_would_take_weeks():
    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rh.equity(["AhKh", "random"], samples=10**15, exact=False, threads=2, progress=interrupt)


def test_outs_come_within_the_budget_of_the_run_or_are_left_out_with_a_note():
    crowded = rh.equity(["20%"] * 9, board="Kc 7d 2h 9s", samples=1000, seed=1)
    assert crowded.outs is None
    assert "outs are left out" in crowded.notes[-1]
    for players, samples in ((["AhKh", "QQ"], 10), (["AhKh", "QQ", "JJ", "TT"], 50_000)):
        odds = rh.equity(players, board="2h 7h 9c 3d", exact=False, samples=samples, seed=1)
        assert odds.notes == []
        assert {"As", "Kd", "4h"} <= set(odds.outs[0])
        assert "4c" in odds.outs[1]
