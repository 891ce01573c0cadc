"""`rank-hands settle`."""

import csv
import gzip
import json
import re
import subprocess
from decimal import Decimal

import pytest

import rankhands as rh
from rankhands._histories import batches
from rankhands._histories.plot import Graph, HandResult
from tests.cli.shell import COMMAND, call, refusal, run
from tests.histories import as_pokerstars
from tests.histories.histories import BOARD, DEALT, history
from tests.histories.site_hands import BLINDS, POKERSTARS, WINAMAX, stars

SCRIPT = f"{DEALT}, p3 cbr 100, p1 cc, p2 f, {BOARD}"
GOOD = history(SCRIPT, players=["ann", "bob", "cy"], finishing_stacks=[202, 98, 0])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good.phh").write_text(GOOD)
    return tmp_path


def test_who_won_what_and_why():
    assert run("settle good.phh").splitlines() == [
        "good.phh (NT)",
        "main pot, 202.00 (ann, cy)",
        "  high, 202.00, to ann: pair of aces, J-9-7 kickers",
        "player  before   after",
        "ann     100.00  202.00",
        "bob     100.00   98.00",
        "cy      100.00    0.00",
        "the recorded finishing stacks agree",
        "",
        "agree: 1",
    ]


def test_json_is_a_line_a_hand_and_a_folder_is_read_in_natural_order(folder):
    (folder / "day").mkdir()
    for name in ("10.phh", "9.PHH", "notes.txt", "._9.phh"):
        (folder / "day" / name).write_text(GOOD)
    status, out, err = call("settle day --json --set chip=1")
    assert (status, err) == (0, "rank-hands: left out, as not a hand history: day/notes.txt\n")
    hands = [json.loads(line) for line in out.splitlines()]
    assert [hand["file"][4:] for hand in hands] == ["9.PHH", "10.phh"]
    assert (hands[0]["finishing_stacks"], hands[0]["agrees"]) == (["202", "98", "0"], True)
    assert (hands[0]["winners"], hands[0]["pots"][0]["awards"][0]["amount"]) == (["ann"], "202")


def test_a_recorded_result_that_differs_exits_1(folder):
    (folder / "wrong.phh").write_text(history(SCRIPT, finishing_stacks=[0, 98, 202]))
    status, out, err = call("settle wrong.phh good.phh")
    assert (status, err) == (1, "")
    assert "DIFFER" in out
    assert out.endswith("agree: 1; differ: 1\n")


def test_faults_name_the_file_hand_and_action_and_the_rest_is_settled(folder):
    (folder / "night.phhs").write_text(f"[1]\n{history(f'{DEALT}, p1 f')}[2]\n{GOOD}")
    status, out, err = call("settle night.phhs missing.phh good.phh --json")
    assert (status, [json.loads(line)["hand"] for line in out.splitlines()]) == (2, ["2", None])
    assert err.splitlines() == [
        "rank-hands: night.phhs, hand 1: action 4, 'p1 f': it is p3's turn",
        "rank-hands: missing.phh: No such file or directory",
    ]


def test_an_unfinished_hand_says_so(folder):
    (folder / "half.phh").write_text(history(DEALT))
    assert "the record stops before the pot is paid: p3 is to act" in run("settle half.phh")


def test_names_stay_text(folder):
    (folder / "odd.phh").write_text(history(SCRIPT, players=["\x1b[2J[bold]\n", "bob", "cy"]))
    out = run("settle odd.phh")
    assert "to \\x1b[2J[bold]\\n: pair" in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("content", "message"), [(b"", "no hand in it"), (b"# Nothing\n", "no hand in it"), (bytes(range(256)), "TOML")]
)
def test_a_file_with_no_hand(folder, content, message):
    (folder / "bad.phh").write_bytes(content)
    assert message in refusal("settle bad.phh")


def test_an_empty_folder_and_bad_options(folder):
    (folder / "empty").mkdir()
    assert "no .phh or .phhs file" in refusal("settle empty")
    assert "more than zero" in refusal("settle good.phh --set chip=0")
    assert "did you mean 'chip'" in refusal("settle good.phh --set chips=1")


def test_standard_input():
    done = subprocess.run([COMMAND, "settle", "-", "--json"], input=GOOD, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["agrees"] is True


def test_a_gzipped_history(folder):
    packed = gzip.compress(GOOD.encode("utf-16"))
    (folder / "day").mkdir()
    (folder / "day" / "1.phh.gz").write_bytes(packed)
    assert json.loads(run("settle day --json"))["finishing_stacks"] == ["202.00", "98.00", "0.00"]
    (folder / "cut.phh.gz").write_bytes(packed[:-12])
    assert "cut.phh.gz: the gzip data is damaged or cut short" in refusal("settle cut.phh.gz")


def test_a_sites_hand(folder):
    (folder / "hands.txt").write_text(POKERSTARS + POKERSTARS.replace("Js", "Ks"))
    status, out, _ = call("settle hands.txt")
    assert status == 1
    assert out.startswith("hands.txt, hand 101 (PokerStars, no-limit holdem)\nmain pot, 117.00 (ann, bob, cy)\n")
    assert "uncalled bet, 50.00, back to cy\nrake, 3.00\n" in out
    assert "ann      40.00    0.00      0.00                117\n" in out
    assert out.endswith("the recorded winnings DIFFER\n\nagree: 1; differ: 1\n")


def test_the_json_is_the_python_attributes(folder):
    (folder / "hands.txt").write_text(POKERSTARS)
    fields, (hand,) = json.loads(run("settle hands.txt --json")), rh.histories("hands.txt")
    assert set(fields) == {name for name in dir(hand) if name[0] != "_"} - {"as_dict"}
    assert (fields["time"], fields["rake"], fields["net"]["ann"]) == ("2020-03-04T05:06:07-05:00", "3.00", "77.00")
    assert fields["all_in_net"] == {name: str(amount) for name, amount in hand.all_in_net.items()} != fields["net"]


ODD_NAMES = POKERSTARS.replace("ann", '=1+1,"x"').replace("bob", "007").replace("cy", "$a_{\x1b[2J$")


def test_a_row_for_each_player_in_csv(folder):
    (folder / "hands.txt").write_text(ODD_NAMES)
    assert run("settle hands.txt good.phh -o rows.csv") == "agree: 2\n"
    with (folder / "rows.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["player"], row["net"], row["hero"]) for row in rows[:2]] == [
        *[('\'=1+1,"x"', "77.00", "true"), ("007", "-100.00", "false")]
    ]
    assert (len(rows), rows[0]["cards"], rows[0]["board"], rows[5]["site"]) == (6, "Ad Ac", "2s 7h 9s 3h Js", "")


def test_a_row_for_each_player_in_parquet(folder):
    parquet = pytest.importorskip("pyarrow.parquet")
    (folder / "hands.txt").write_text(ODD_NAMES)
    run("settle hands.txt -o rows.parquet")
    rows = parquet.read_table(folder / "rows.parquet").to_pydict()
    assert (rows["player"][:2], rows["id"][0], rows["agrees"][0]) == (['=1+1,"x"', "007"], "101", True)
    assert rows["net"] == [Decimal(77), Decimal(-100), Decimal(20)]


def test_no_output_is_half_written_or_takes_an_inputs_place(folder):
    (folder / "rows.csv").write_text("kept")
    assert "missing.txt" in refusal("settle missing.txt -o rows.csv")
    assert "would overwrite the input" in refusal("settle . --phh -o good.phh")
    assert "must end in .csv" in refusal("settle good.phh -o rows.doc")
    assert "would both print" in refusal("settle good.phh --phh --json")
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"rows.csv": "kept", "good.phh": GOOD}


def test_totals_keep_currencies_and_tournaments_apart(folder):
    dearer = stars(f"{BLINDS.replace('$2', '$4')}; cy: folds; ann: folds; bob collected $2 from pot", "$2 | Rake $0")
    in_chips = [
        dearer.replace("Hold'em No Limit ($1/$2 USD)", f"Tournament #{n}, $1+$1 Hold'em No Limit - Level I (1/4)")
        for n in (8, 9)
    ]
    cancelled = stars("ann: posts small blind $1; Hand cancelled", "$0 | Rake $0")
    (folder / "hands.txt").write_text("".join([POKERSTARS, dearer, cancelled, WINAMAX, *in_chips]))
    rows = [json.loads(line) for line in run("settle hands.txt --by-player --json").splitlines()]
    assert [
        (row["currency"], row["tournament"], row["hands"], row["net"], row["bb_per_100"])
        for row in rows
        if row["player"] == "ann"
    ] == [
        ("EUR", None, 1, "77.00", 3850),
        ("USD", None, 2, "76.00", 1912.5),  # 38.5 big blinds won, and a quarter of one lost.
        ("tournament chips", "8", 1, "-1", -25),
        ("tournament chips", "9", 1, "-1", -25),
    ]
    assert "chips of tournament 9" in run("settle hands.txt --by-player")


def test_the_graph(folder):
    pytest.importorskip("matplotlib")
    (folder / "hands.txt").write_text(ODD_NAMES * 3)
    run("settle hands.txt --plot graph.svg")
    assert "winnings: +231.00" in (folder / "graph.svg").read_text()
    run("settle hands.txt --plot graph.png --player '$a_{\x1b[2J$'")
    assert (folder / "graph.png").read_bytes().startswith(b"\x89PNG")
    assert "no finished hand of 'zed'" in refusal("settle hands.txt --plot other.png --player zed")
    assert not (folder / "other.png").exists()


def test_a_long_graph_keeps_its_shape_in_few_points():
    pytest.importorskip("matplotlib")
    graph = Graph()
    graph.add(HandResult("ann", True, "USD", 2, -1) for _ in range(10_001))
    _, all_in, won = graph.figure().axes[0].lines
    assert 1000 <= len(won.get_xdata()) <= 2002
    assert [2 * hands for hands in won.get_xdata()] == list(won.get_ydata())
    assert (all_in.get_xdata()[-1], all_in.get_ydata()[-1]) == (10_001, -10_001)


def test_converting_to_phh(folder):
    pokerkit = pytest.importorskip("pokerkit")
    games = [
        words for words in as_pokerstars.GAMES if re.match("Hold'em (No )?Limit|Omaha Pot|7 Card|Razz|Tri|Bad", words)
    ]
    played = [as_pokerstars.played(words, n, ["a", "b", 'c"\\'], [9, 9, 9])[0] for words in games for n in range(3)]
    (folder / "hands.txt").write_text("".join([POKERSTARS, *played]))
    assert run("settle hands.txt --phh -o hands.phhs") == f"agree: {len(played) + 1}\n"
    assert run("settle hands.txt --phh") == (folder / "hands.phhs").read_text()
    for before, after in zip(rh.histories("hands.txt"), rh.histories("hands.phhs"), strict=True):
        same = ("site", "id", "time", "currency", "hero", "game", "net", "rake", "agrees")
        assert [getattr(after, name) for name in same] == [getattr(before, name) for name in same]
    with (folder / "hands.phhs").open("rb") as file:
        *_, state = next(iter(pokerkit.HandHistory.load_all(file)))
    assert state.stacks == [120, 0, 170]  # It takes no rake.


def test_what_phh_cannot_hold_is_named(folder):
    (folder / "hands.txt").write_text(
        as_pokerstars.played("5 Card Omaha Pot Limit", 1, ["a", "b"], [9, 9])[0] + POKERSTARS
    )
    status, out, err = call("settle hands.txt --phh")
    assert (status, out.count("variant = ")) == (2, 1)
    assert "hands.txt, hand at line 1: PHH cannot hold pot-limit omaha-5" in err


@pytest.mark.parametrize("flags", ["", "--by-player -o rows.csv"])
def test_every_core_gives_what_one_does(folder, monkeypatch, flags):
    monkeypatch.setattr(batches, "_HANDS", 2)
    monkeypatch.setattr(batches, "_HANDS_ALONE", 1)
    (folder / "hands.txt").write_text(as_pokerstars.cash_game(6) + POKERSTARS[:400] + POKERSTARS)

    def settled_by(threads):
        return call(f"settle hands.txt {flags} --threads {threads}"), flags and (folder / "rows.csv").read_text()

    alone = settled_by(1)
    assert alone[0][1].endswith("agree: 7; refused: 1\n")
    assert settled_by(2) == alone
