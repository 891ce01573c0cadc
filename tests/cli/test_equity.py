"""`rank-hands equity`."""

import json
import signal

import pexpect

import rankhands as rh
from tests.cli.shell import COMMAND, refusal, run


def test_json_has_the_attributes_of_the_result():
    printed = json.loads(run('equity AcAs "QQ+,AKs" --game holdem+red-wild --board "Kc 7d 2h" --json'))
    odds = rh.equity(["AcAs", "QQ+,AKs"], "holdem+red-wild", "Kc 7d 2h")
    assert {"equity", "stderr", "wins", "ties", "deals", "exact", "outs", "categories"} <= set(printed)
    assert printed == {name: getattr(odds, name) for name in printed}


def test_text_shows_rates_endings_and_outs():
    lines = [line.split() for line in run('equity AhKh QsQd --board "Qh 7h 2c 3d"').splitlines()]
    assert ["AhKh", "15.91%", "15.91%", "0.00%"] in lines
    assert ["flush", "20.45%", "-"] in lines
    assert ["AhKh", "7", "Jh", "Th", "9h", "8h", "6h", "5h", "4h"] in lines


def test_a_sampled_split_game_shows_its_error_seed_and_scoops():
    text = run("equity ann=As2s [b]=random --game omaha-hi-lo --samples 1000 --seed 4")
    assert "1,000 random deals, seed 4" in text and "[b]=random" in text and "low ends as" in text
    assert text.splitlines()[2].split() == ["equity", "error", "win", "tie", "scoop"]


def test_options():
    assert (
        run("equity AhKh QsQd --board 2c3c4c --wild deuces").split("\n", 1)[1]
        == (run("equity AhKh QsQd --board 2c3c4c --game holdem+deuces-wild").split("\n", 1)[1])
    )
    assert json.loads(run("equity As Kd --game kenosha --set cards=2 --json"))["deals"] == 50 * 49


def test_a_board_without_quotes_is_one_board():
    quoted = run('equity AA KK --board "Qh 7h 2c" --dead "3c 4c"')
    assert quoted.startswith("holdem, board Qh 7h 2c, dead 3c 4c: all")
    assert (
        run("equity AA KK --board Qh 7h 2c --dead=3c 4c") == run("equity --dead 3c 4c --board Qh 7h 2c AA KK") == quoted
    )


def test_refusals():
    assert "scheduler's address" in refusal("equity AhKh QQ --scheduler http://127.0.0.1:1")
    assert "AGs" in refusal("equity AhKh QQ,AGs")
    assert "samples" in refusal("equity AhKh QQ --samples 0")
    assert "named twice" in refusal("equity a=AhKh a=QQ")


def test_a_long_run_shows_progress_and_stops_on_ctrl_c():
    arguments = ["equity", "AhKh", "random", "random", "--samples", str(10**12)]
    with pexpect.spawn(str(COMMAND), arguments, encoding="utf-8", timeout=60, env={"TERM": "xterm"}) as child:
        child.expect("0%")
        child.kill(signal.SIGINT)
        child.expect(pexpect.EOF)
    assert child.exitstatus == 130 and "Traceback" not in child.before
