import io
import json
import os
import re
import shlex
import signal
import subprocess
import time
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest

import rankhands as rh
from rankhands._rules.options import settings
from tests.cli.shell import COMMAND, call, refusal, run
from tests.night.nights import LETTERS, records

SECOND_SCREEN = re.compile(r"\x1b\[\?1049h(.*?)\x1b\[\?1049l", re.DOTALL)
SYMBOLS = str.maketrans("cdhs", "♣♦♥♠")
SEED_1 = rh.Table(["ann", "bob"], seed=1).deal("cowboy").shuffles[0].split()


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def typing(monkeypatch):
    """Runs a command line with these lines piped in."""

    def typed(line, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{each}\n" for each in lines)))
        status, out, err = call(line)
        return status, out.translate(LETTERS), err

    return typed


@pytest.fixture
def terminal():
    """Starts a command line on a pseudo-terminal. All that it prints collects in `logfile_read`."""
    pexpect, children = pytest.importorskip("pexpect"), []

    def start(line, **environment):
        usual = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
        env = usual | {"TERM": "xterm", "PYTHONUTF8": "1"} | environment
        children.append(pexpect.spawn(str(COMMAND), shlex.split(line), env=env, encoding="utf-8", dimensions=(40, 120)))
        children[-1].logfile_read = io.StringIO()
        return children[-1]

    yield start
    for child in children:
        child.close(force=True)


def answer(child, *exchanges):
    for prompt, typed in exchanges:
        child.expect_exact(prompt)
        child.sendline(typed)


def ending(child):
    child.read()
    child.close()
    return child.exitstatus, child.logfile_read.getvalue()


def top_cards(count):
    return records(Path("log"))[1]["shuffles"][0].split()[:count]


def test_a_night_at_a_terminal(terminal):
    child = terminal("play --log log --seed 1")
    answer(child, ("Who is playing?", "ann, ann"), ("How many bots?", ""), ("is repeated", "ann, bob"), ("bots?", ""))
    answer(child, ("bob deals", "cowbo"), ("did you mean 'cowboy'", "games"), ("bob deals", "cowboy deuces-wild"))
    answer(child, ("bob's turn", ""), ("bob> ", "chek"), ("did you mean 'check'", "help"), ("One card each", "1.00"))
    answer(child, ("ann's turn", ""), ("call (1.00)", "c"), ("ann deals", "quit"))
    status, seen = ending(child)
    ann, bob = top_cards(2)
    winner, loser = ("ann", "bob") if rh.rank(ann, wild="deuces") > rh.rank(bob, wild="deuces") else ("bob", "ann")
    assert status == 0 and "Showdown" in seen and f"{loser} pays {winner} 1.05" in seen


def test_private_cards_stay_behind_the_curtain(terminal):
    child = terminal("play holdem -p ann,bob --log log --seed 1")
    answer(child, ("bob's turn", ""), ("bob> ", "call"), ("ann's turn", ""), ("ann> ", "quit"))
    status, seen = ending(child)
    cards = [card[0] + card[1].translate(SYMBOLS) for card in top_cards(4)]
    for_bob, for_ann = SECOND_SCREEN.findall(seen)
    assert [card in for_ann for card in cards] == [True, False, True, False]
    assert [card in for_bob for card in cards] == [False, True, False, True]
    assert status == 0 and not any(card in SECOND_SCREEN.sub("", seen) for card in cards)


def test_only_a_deliberate_enter_opens_the_curtain(terminal):
    child = terminal("play holdem -p ann,bob --log log --seed 1")
    answer(child, ("bob's turn", "misdeal ann"), ("bob's turn", "call"), ("bob's turn", "quit ann"))
    answer(child, ("bob's turn", ""), ("bob> ", "call\n"))
    child.sendline("")
    answer(child, ("ann's turn", "stacks"), ("ann's turn", "call off"), ("Enter for holdem", "quit"))
    status, seen = ending(child)
    (for_bob,) = SECOND_SCREEN.findall(seen)
    actions = [each["action"].split()[:2] for each in records(Path("log")) if "action" in each]
    assert status == 0 and "bob has" in for_bob and actions == [["misdeal", "ann"], ["call"]]


@pytest.mark.parametrize("slip", ["quit bob", "call off bob"])
def test_words_about_one_player_end_nothing_for_the_others(typing, slip):
    status, out, _ = typing("play -p ann,bob --no-log", slip, "cowboy", slip, "bet 2 reds", "fold", "cash out")
    assert status == 0 and "for everyone, and takes nothing after it" in out
    assert "bob bets 0.50" in out and "ann pays bob 0.05" in out


def test_a_name_that_begins_with_another_is_told_from_it(typing):
    typing("play holdem -p 'Mary,Mary Ann' --log log", "misdeal mary ann", "misdeal MARY", "quit")
    actions = [each["action"] for each in records(Path("log")) if "action" in each]
    assert actions == [f"misdeal Mary Ann {top_cards(4)[3]}", f"misdeal Mary {top_cards(4)[2]}"]
    assert call("replay log")[0] == 0


def test_the_betting_in_a_typed_name_overrules_the_house(typing):
    out = typing("play -p ann,bob --no-log --set betting=limit", "rules PLO", "quit")[1]
    assert "pot limit" in out.lower().replace("-", " ")


@pytest.mark.parametrize(
    ("said", "amount"),
    [("2 reds", "0.50"), ("a Blue", "0.05"), ("one black, 1 white and three red chips", "2.25"), ("2 blacks", "2.00")],
)
def test_a_bet_in_the_colours_of_chips(said, amount):
    deal = rh.Table(["ann", "bob"]).deal("cowboy")
    with pytest.raises(rh.IllegalActionError, match="not an amount"):
        deal.act(f"bet {said} and 2 greens")
    assert str(deal.act(f"bet {said}")) == f"bet {amount}"


def test_declarations_are_secret_until_all_have_spoken(terminal):
    child = terminal("play rohr -p ann,bob,cy --no-log --seed 1")
    answer(child, ("ann's turn", ""), ("ann> ", "all-in"), ("bob's turn", ""), ("bob> ", "\x1b[A"))
    answer(child, ("type a move", "quit"))
    seen = ending(child)[1]
    assert "all-in" not in SECOND_SCREEN.sub("", seen) and "ann is all in" not in seen


@pytest.mark.parametrize("no_color", [{}, {"NO_COLOR": "1"}])
def test_colour_and_wild_marks(terminal, no_color):
    status, seen = ending(terminal("play holdem+red-wild --bots 6 --deals 1 --no-log --seed 1", **no_color))
    plain = re.sub(r"\x1b\[[\d;]*m", "", seen).partition("Showdown")[0]
    assert status == 0 and bool(re.search(r"\x1b\[1;31m.[♥♦]", seen)) != bool(no_color)
    assert re.search(r"[♥♦]\*", plain) and not re.search(r"[♥♦][^*]|[♣♠]\*", plain)


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 2)])
def test_ctrl_c_and_ctrl_d_leave_a_log_to_resume(terminal, typing, key, status):
    child = terminal("play cowboy -p ann,bob --log log")
    answer(child, ("bob's turn", ""), ("bob> ", "bet 0.50"), ("ann's turn", ""))
    child.expect_exact("ann> ")
    assert "in use" in refusal("play --resume log")
    child.sendcontrol(key)
    code, seen = ending(child)
    assert code == status and "--resume log" in seen.rpartition("\x1b[?1049l")[2] and "Traceback" not in seen
    assert (
        "bob pays ann" not in (out := typing("play --resume log --deals 1", "fold")[1]) and "ann pays bob 0.05" in out
    )


def test_a_night_killed_again_and_again_ends_as_if_it_never_was():
    line = "play --bots 4 --deals 25 --seed 5"
    run(f"{line} --log whole")
    whole, log = Path("whole").read_bytes(), Path("log")
    for part, arguments in ((0.1, f"{line} --log log"), (0.4, "play --resume log"), (0.7, "play --resume log")):
        with subprocess.Popen([COMMAND, *arguments.split()], stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and not (log.exists() and log.stat().st_size > part * len(whole)):
                time.sleep(0.002)
            process.send_signal(signal.SIGKILL)
        log.write_bytes(log.read_bytes()[:-7])
    status, _, err = call("play --resume log")
    assert status == 0 and "cut short" in err and log.read_bytes() == whole


def test_a_pipe_shows_no_private_card_unasked(typing):
    status, out, err = typing("play holdem -p ann,bob --log log --seed 1", "raise 99", "call", "look")
    ann, bob = top_cards(4)[::2], top_cards(4)[1::2]
    before, _, after = out.rpartition("bob calls")
    assert not any(card in before for card in ann + bob) and not any(card in after for card in bob)
    assert all(card in after for card in ann)
    assert status == 2 and "input ended" in err and err.count("\n") == 1
    assert records(Path("log"))[-1]["action"] == "call"


def test_a_lone_person_sees_every_forehead_but_their_own(typing):
    out = typing("play blind-mans-bluff -p bot,ann --log log", "quit")[1]
    bot, ann = top_cards(2)
    cards = re.findall(r"\w+", out)  # Whole words, since "The" starts with a card.
    assert bot in cards and ann not in cards


def test_the_broke_buy_in_or_are_given_the_ante(typing):
    lines = ["huh", "buy-in 0.07", "donate bob", "c", "c", "quit"]
    status, out, _ = typing("play cowboy -p ann=0,bob,cy --log log --deals 1", *lines)
    assert status == 0 and "bob pays the ante of 0.05 for ann" in out and "not a whole number" in out
    out = typing("play cowboy -p ann=0,bob --no-log --json", "sit-out", "buy-in 2", "", "quit")[1]
    assert json.loads(out)["stacks"] == {"ann": "2.00", "bob": "5.00"}


def test_house_rules_sitting_out_misdeals_and_calling_off(typing):
    lines = ["sit-out ANN", "rohr", "five-card-draw", "misdeal bob", "call-off", "rohr+ante=0.10", "quit"]
    status, out, _ = typing("play -p ann,bob,cy --set ante=0.25 --set match-cap=1 --log log", *lines)
    assert status == 0
    for words in ("too few players", "bob and cy ante 0.25", "is mucked", "called off", "cy ante 0.10"):
        assert words in out
    assert [each["game"]["match-cap"] for each in records(Path("log")) if "game" in each] == ["none", "1"]


def test_short_ways_to_type_a_move(typing):
    typing("play five-card-draw+deuces-wild -p ann,bob --log log --seed 1")
    thrown = " ".join(top_cards(4)[::2])
    typing("play --resume log", ".25", "r 1", "c", f"{thrown}*", "s", "k", "a", "f")
    moves = [each["action"] for each in records(Path("log")) if "action" in each]
    assert moves == ["bet 0.25", "raise 1.00", "call", f"discard {thrown}", "stand", "check", "all-in", "fold"]


@pytest.mark.parametrize("game", [*rh.games(), "no-peek+harem+jokers=2", "omaha+hi-lo+harem", "rollercoaster+red-wild"])
def test_people_can_finish_any_game(typing, game):
    table, lines = rh.Table(["ann", "bob", "cy"], seed=1), ["help"]
    deal = table.deal(game, **({"max_hands": 3} if "max-hands" in settings(rh.game(game)) else {}))
    while not deal.over:
        lines += ["look", the_short_way(deal)]
    spec = f"{game}+max-hands=3" if deal.game.max_hands == 3 else game
    status, out, _ = typing(f"play {spec} -p ann,bob,cy --deals 1 --seed 1 --no-log", *lines)
    assert status == 0 and "After 1 deal\n" in out
    assert "Stacks: " + ", ".join(f"{name} {stack}" for name, stack in table.stacks.items()) in out


def the_short_way(deal):
    """Makes a quiet move, and returns it as a letter or as bare cards."""
    view = deal.view(deal.to_act)
    letters = {"check": "c", "call": "c", "cheese": "c", "pay": "p", "all-in": "a", "in": "i", "stand": "s"}
    choices = {choice.kind: choice for choice in view.legal}
    if kind := next((kind for kind in letters if kind in choices), None):
        deal.act(kind)
        return letters[kind]
    action = deal.act(view.random_action(Random(1)))
    return " ".join(action.cards).translate(SYMBOLS) if action.cards and not action.player else str(action)


def test_passed_cards_and_declarations_stay_out_of_a_shared_pipe(typing):
    ann, bob = " ".join(SEED_1[0:6:2]), " ".join(SEED_1[1:6:2])
    Path("game.toml").write_text('deal = "ddddddd / (pass 3) |"\nsplit = "low"\ndeclare = true\n')
    lines = ["help", ann, f"pass {bob}", "c", "c", "lo", "quit"]
    _, out, _ = typing("play game.toml -p ann,bob --log log --seed 1", *lines)
    assert "ann passes ?? ?? ?? to bob" in out and "cheese" not in out and "ann declares" not in out
    assert not set(re.findall(r"\w+", out.replace("pass 2c 9d", ""))) & set(top_cards(14))
    assert records(Path("log"))[-1]["action"] == "declare low"


def test_a_shared_pipe_does_not_tell_who_can_open(typing):
    game = "play five-card-draw+hand-to-open=quads{} -p ann,bob --no-log --seed 1"
    outs = [typing(game.format(wild), "help", "quit")[1] for wild in ("", "+wild=red,black")]
    without, with_the_hand = (out.partition("ann may:")[2] for out in outs)
    assert without == with_the_hand and not any("bet 0.05" in out for out in outs)


def test_the_curtain_hides_which_card_is_turned_up(terminal):
    child = terminal("play five-card-stud+roll-your-own -p ann,bob --no-log --seed 1")
    answer(child, ("ann's turn", ""), ("ann> ", SEED_1[0]), ("bob's turn", "quit"))
    assert SEED_1[0] not in SECOND_SCREEN.sub("", ending(child)[1]).translate(LETTERS)


def test_bots_alone_as_json_and_a_dated_log_each_time():
    first, second = (json.loads(run("play --bots 3 --deals 3 --seed 2 --json")) for _ in range(2))
    assert first["log"] != second["log"] and first["net"] == second["net"] and first["deals"] == 3
    assert sum(map(Decimal, first["net"].values())) == 0
    assert json.loads(run(f"play cowboy --resume {first['log']} --deals 2 --json"))["deals"] == 5
    assert [each["game"] for each in json.loads(run(f"replay {first['log']} --json"))["deals"]][3:] == ["cowboy"] * 2


def test_names_stay_text():
    assert "[red]As:smile: gets" in run("play cowboy -p bot:[red]As:smile:,bot --deals 1 --no-log")


def test_a_pipe_of_nonsense_is_not_read_for_ever(typing):
    status, _, err = typing("play cowboy -p ann,bob --no-log", *["y"] * 200)
    assert status == 2 and "in a row" in err


def test_a_log_is_overwritten_only_when_asked_and_the_night_can_start():
    Path("log").write_text("precious")
    assert "already exists" in refusal("play --bots 2 --log log")
    assert "too few" in refusal("play rohr --bots 2 --log log --overwrite")
    assert Path("log").read_text() == "precious"
    run("play cowboy --bots 2 --log log --overwrite")
    assert records(Path("log"))[0]["version"] == 2


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("no-peek --bots 8", "too many"),
        ("--bots 1", "too few"),
        ("-p ann,Ann", "repeated"),
        ("-p ann=lots,bob", "stack of 'ann'"),
        ("-p ann=1,000.00,bob", "comma"),
        ("-p ann=1,000,bob", "comma"),
        ("-p ann,,bob", "name"),
        ("--bots 2 --set antee=1", "did you mean 'ante'"),
        ("--bots 2 --set ante=0.07", "whole number"),
        ("holdm --bots 2", "did you mean 'holdem'"),
        ("--resume nothing", "nothing"),
        ("--resume nothing --bots 2", "--bots cannot"),
        ("--bots 2 --log no/such/folder", "no/such/folder"),
    ],
)
def test_bad_input_leaves_no_file(line, words):
    assert words in refusal(f"play {line}")
    assert not list(Path().iterdir())


def test_help_and_refusals_in_a_shared_pipe_name_no_private_card(typing):
    lines = ["check", "check", "help", "discard", "misdeal ann", "misdeal", "quit"]
    _, out, _ = typing("play five-card-draw -p ann,bob --log log --seed 1", *lines)
    assert "d  discard: as in" in out and "no down card since the last action" in out
    assert not set(re.findall(r"\w+", out.replace("discard 2c", ""))) & set(top_cards(10))


def test_help_in_a_shared_pipe_does_not_tell_who_can_make_the_call(typing):
    game = "play kenosha{} -p ann,bob --no-log --seed 1"
    outs = [typing(game.format(wild), "c", "c", "help", "quit")[1] for wild in ("", "+wild=red,black")]
    without, with_the_hand = (out.partition("ann may:")[2] for out in outs)
    assert without == with_the_hand and "cheese" in without


def test_a_shared_pipe_says_what_is_wrong_with_a_bet(typing):
    _, out, _ = typing("play holdem -p ann,bob --no-log", "rase 1", "quit")
    assert "fold  |  call (0.05)" in out and "did you mean 'raise'" in out


def test_a_misdeal_is_no_way_to_guess_at_a_card(typing):
    typing("play holdem -p ann,bob --log log --seed 1")
    held, other = top_cards(2)
    _, out, _ = typing("play --resume log", f"misdeal ann {held}", f"misdeal ann {other}", "misdeal ANN", "quit")
    assert out.count("type misdeal and a name") == 2
    assert [each["action"] for each in records(Path("log")) if "action" in each] == [f"misdeal ann {top_cards(3)[2]}"]
    assert "is mucked" in run("replay log")


@pytest.mark.parametrize(("game", "looks"), [("blind-mans-bluff", True), ("punjab-5", False)])
def test_a_player_who_folds_sees_their_forehead_card_unless_it_is_still_in_play(typing, game, looks):
    _, out, _ = typing(f"play {game} -p ann,bob,cy --log log --seed 1", "bet 1", "fold", "quit")
    assert (f"ann folds\nann shows {top_cards(1)[0]}" in out) == looks
    assert ("shows" in out) == looks


def test_bets_by_size(typing):
    typing("play omaha+betting=pot-limit -p ann,bob,cy --log log", "pot", "r min", "raise the pot", "max", "quit")
    moves = [each["action"] for each in records(Path("log")) if "action" in each]
    assert moves == ["raise 0.35", "raise 0.40", "raise 1.55", "raise 5.00"]


def test_names_that_are_parted_by_spaces(typing):
    assert "ann 5.00, bob 5.00, cy 5.00" in typing("play cowboy --no-log", "ann bob cy", "", "", "quit")[1]
    assert "Mary Ann 5.00, bot1 5.00" in typing("play cowboy --no-log", "Mary Ann", "no", "1", "quit")[1]
    assert "commas part the seats" in refusal("play -p 'ann bob cy'")
