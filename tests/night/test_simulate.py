import json
import pickle
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from math import comb

import pytest

import rankhands as rh
from rankhands._base.processes import processes
from rankhands._simulate import simulate
from rankhands._simulate.findings import takes_several_hands


def agrees(estimate, truth):
    return abs(estimate.value - truth) < 3.5 * estimate.stderr


def test_cowboy_comes_out_as_arithmetic_says():
    found = simulate("cowboy", 2, 3000, policy="call", seed=1, threads=1).by_seats[2]
    assert agrees(found.split, 3 / 51)
    assert agrees(found.winning_hands["high"]["A-high"], 1 - comb(48, 2) / comb(52, 2))
    assert found.split.stderr == pytest.approx((found.split.value * (1 - found.split.value) / 2999) ** 0.5)
    assert (found.pot.median, found.pot.worst, found.swing.worst) == (Decimal("0.10"), Decimal("0.10"), Decimal("0.05"))
    assert (found.contested.value, found.carried.value, found.hands, found.seats_with_edge) == (1, 0, None, [])


def all_in_one_time_in_ten(view, rng):
    return "all-in" if rng.random() < 0.1 else "out"


def test_a_rohr_lasts_as_a_geometric_law_says():
    found = simulate("rohr", 3, 800, policy=all_in_one_time_in_ten, seed=1).by_seats[3]
    # A hand is the last with chance 1 - 0.9**3: half of all games end by hand 3, and 99% by hand 15.
    assert found.hands.median == 3
    assert found.hands.p99_interval[0] <= 15 <= found.hands.p99_interval[1] <= found.hands.worst
    assert agrees(found.stayed, 0.9**3)


def test_error_bars_are_as_wide_as_results_scatter():
    runs = [simulate("rohr", 3, 30, policy="random", seed=seed, threads=1).by_seats[3] for seed in range(25)]
    for estimates in ([run.contested for run in runs], [run.edges[0] for run in runs]):
        claimed = statistics.mean(each.stderr**2 for each in estimates) ** 0.5
        assert 0.6 < statistics.stdev(each.value for each in estimates) / claimed < 1.5


def test_finds_a_seat_with_an_edge():
    def timid(view, rng):
        return "fold" if view.to_call else "check"

    found = simulate("holdem", 3, 100, policy=timid, seed=1)
    assert [round(edge.value, 9) for edge in found.by_seats[3].edges] == [-0.05, 0.05, 0]
    assert (found.by_seats[3].seats_with_edge, found.by_seats[3].showdowns, found.policy) == ([1, 2], 0, "timid")


@pytest.mark.parametrize(
    "game", [*rh.games(), "no-peek+harem", "chicago+mutany", "holdem+chip=1+blinds=5/10", "stud-hi-lo+declare"]
)
def test_every_game_has_winning_hands(game):
    options = {"max_hands": 3} if takes_several_hands(rh.game(game)) else {}
    result = simulate(game, 3, 12, policy="call", seed=1, threads=1, **options)
    found = result.by_seats[3]
    assert sum(rate.value for rate in next(iter(found.winning_hands.values())).values()) == pytest.approx(1)
    assert sum(edge.value for edge in found.edges) == pytest.approx(0, abs=1e-9)
    assert json.loads(json.dumps(result.as_dict()))["by_seats"]["3"]["pot"]["worst"] == str(found.pot.worst)


def shove(view, rng):
    return "all-in"


def test_counts_the_deals_in_which_somebody_goes_all_in_or_broke():
    found = simulate("cowboy", 2, 400, policy=shove, seed=1).by_seats[2]
    assert found.all_in.value == 1
    assert found.broke.value == pytest.approx(1 - found.split.value)
    assert agrees(found.broke, 48 / 51)
    calm = simulate("cowboy", 2, 20, policy="call", seed=1, threads=1).by_seats[2]
    assert (calm.all_in.value, calm.broke.value) == (0, 0)
    assert simulate("cowboy", 2, 20, policy="call", stack="0.05", seed=1, threads=1).by_seats[2].all_in.value == 1


def test_a_pot_that_is_run_twice_has_one_winning_hand():
    found = simulate("holdem+runs=2", 2, 20, policy=shove, seed=1).by_seats[2]
    assert sum(rate.value for rate in found.winning_hands["high"].values()) == pytest.approx(1)


def test_a_pot_that_nobody_opens_stays():
    found = simulate("jacks-or-better", 2, 150, policy="call", seed=1, threads=1).by_seats[2]
    opens = (337_920 + 198_180) / comb(52, 5)  # A pair of jacks or better, and two pair or better.
    assert agrees(found.stayed, (1 - opens) ** 2)
    assert (found.showdowns, found.hands.median) == (150, 2)


def test_variants_share_their_tables_stacks_and_shuffles():
    steps, variants = [], ["cowboy", "rohr+ante=0.25+max-hands=2", "razz"]
    found = simulate(variants, deals=5, policy="random", threads=1, progress=lambda *step: steps.append(step))
    assert steps[-1] == (45, 45)
    for game, each in zip(variants, found, strict=True):
        assert each == simulate(game, [3, 4, 6], 5, policy="random", stack="12.50", seed=found[0].seed, threads=1)


def test_refuses_variants_that_cannot_be_compared():
    with pytest.raises(rh.PokerError, match="empty"):
        simulate([])
    with pytest.raises(rh.PokerError, match="no table suits both 'rohr', which needs 3 players, and 'duel'"):
        simulate(["rohr", rh.Game("duel", deal="d |", seats=(2, 2))])
    with pytest.raises(rh.PokerError, match="too many"):
        simulate(["holdem", "razz"], 9)


def test_findings_that_were_stored_without_the_newer_rates_have_none():
    found = simulate("cowboy", 2, 2, policy="call", threads=1)
    for name in ("all_in", "broke"):
        del vars(found.by_seats[2])[name]
    assert pickle.loads(pickle.dumps(found)).as_dict()["by_seats"]["2"]["broke"] is None


def test_one_seed_gives_one_answer_however_it_is_run():
    steps = []

    def run(seed=7, **how):
        return simulate("cowboy+hi-lo", [2, 3], 45, seed=seed, **how)

    with ThreadPoolExecutor(3) as pool:
        assert run(threads=1) == run(threads=2, progress=lambda *step: steps.append(step)) == run(executor=pool)
    assert steps == sorted(steps) and steps[-1] == (90, 90)
    assert run(threads=1).by_seats != run(8, threads=1).by_seats


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("from rankhands._simulate import simulate\nprint(simulate('cowboy', 2, 80, threads=2))")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("<Simulation of cowboy: 80 deals at 2 seats>\n", "")


def test_a_workers_error_or_death_comes_back():
    with processes(1) as pool:
        with pytest.raises(rh.CardError):
            pool.submit(rh.rank, "As As").result()
        with pytest.raises(ChildProcessError):
            pool.submit(sys.exit, 0).result()


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"seats": 2}, "too few"),
        ({"seats": range(3, 10**12)}, "too many"),
        ({"seats": "6"}, "whole numbers"),
        ({"seats": []}, "empty"),
        ({"deals": 0}, "deals must"),
        ({"policy": "randon"}, "did you mean 'random'"),
        ({"stack": "0"}, "more than zero"),
        ({"stack": "0.07"}, "whole number"),
        ({"threads": 0}, "threads"),
    ],
)
def test_bad_input(given, words):
    with pytest.raises(rh.PokerError, match=words):
        simulate("rohr", **given)


def test_a_policy_cannot_redraw_by_calling_a_misdeal():
    with pytest.raises(rh.IllegalActionError, match="not a player's move"):
        simulate("holdem", 2, 1, policy=lambda view, rng: "call" if view.dead else f"misdeal {view.player}")
