"""Nothing that is typed is dropped, or taken for something else."""

import functools
import inspect
import json

import pytest
import typer

from rankhands._cli import app
from rankhands._cli.flags import CommandLine
from rankhands._cli.parameters import parameters_of
from rankhands._cli.typer_app import build_app
from tests.cli.shell import call, refusal, run

COMMANDS = typer.main.get_command(build_app({name: app.command_named(name) for name in app.COMMANDS})).commands
OPTIONS = [
    pytest.param(command, option, id=f"{name} {option.opts[0]}")
    for name, command in COMMANDS.items()
    for option in command.params
    if option.param_type_name == "option"
]
FIRST, SECOND = "3", "4"


def line_of(command, args):
    needed = ["5"] * sum(param.required for param in command.params)
    return CommandLine(command.name, parameters_of(app.command_named(command.name)), [*needed, *args])


def parsed(command, args):
    """What the command's function would be given."""
    return line_of(command, args).values()


@pytest.mark.parametrize("name", COMMANDS)
def test_a_line_is_read_as_typer_reads_it_or_is_left_to_typer(name):
    function, given = app.command_named(name), []

    @functools.wraps(function)
    def record(**values):
        given.append(values)

    by_typer = typer.main.get_command(build_app({name: record}))
    defaults = {key: each.default for key, each in inspect.signature(function).parameters.items()}
    words = ["3", "0", "-1", "007", "2.5", "1e6", "1_0", "٣", " 3", "nan", "99999999999", "", "-", "--json", "a b", "."]
    lines = [[], ["6"], ["6", "7"], ["--", "-6"], ["6", "--", "--json"], ["--nonsense"]]
    for option in by_typer.commands[name].params:
        for flag in (*option.opts, *option.secondary_opts) if option.param_type_name == "option" else ():
            lines += [[flag]] if option.is_flag else [[flag, word] for word in words]
    for args in lines:
        line = line_of(COMMANDS[name], args)
        if (values := line.values()) is not None:
            by_typer.main([name, *line.words()], standalone_mode=False)
            assert repr(sorted((defaults | values).items())) == repr(sorted(given[-1].items())), args
    assert 0 < len(given) < len(lines)


@pytest.mark.parametrize(("command", "option"), OPTIONS)
def test_a_repeated_flag_adds_up_or_is_refused(command, option):
    name, other_name = option.opts[0], option.opts[-1]
    if option.is_flag:
        assert parsed(command, [name, other_name]) == parsed(command, [name])
        for opposite in option.secondary_opts:
            assert f"{name} and {opposite} are opposites" in refusal(f"{command.name} {name} {opposite}")
        return
    attached = f"{other_name}={SECOND}" if other_name.startswith("--") else other_name + SECOND
    for again in ([other_name, SECOND], [attached]):
        if option.multiple or option.metavar in ("CARDS", "WILDS", "COLUMNS"):
            value = str(parsed(command, [name, FIRST, *again])[option.name])
            assert FIRST in value and SECOND in value
        else:
            assert "is given twice, as '3' and '4'" in refusal(f"{command.name} {name} {FIRST} {' '.join(again)}")
            assert parsed(command, [name, SECOND, *again]) == parsed(command, [name, SECOND])


@pytest.mark.parametrize(
    ("line", "plainly"),
    [
        ("3c 9d As --wild 3 --wild 9", "3c 9d As --wild 3,9"),
        ("3c 9d As --wild threes and nines", "3c 9d As --wild 3,9"),
        ("3c 9d As --wild 3 9", "3c 9d As --wild 3,9"),
        ("--wild Jh As Ks", "As Ks --wild Jh"),
        ("AhKh QsQd --board 2h7h9h --board Qc", "AhKh QsQd --board 2h7h9hQc"),
        ("--board 2h7h9h AhKh QsQd", "AhKh QsQd --board 2h7h9h"),
        ("AhKh --board 2h7h9hQc3d QsQd", "AhKh QsQd --board 2h7h9hQc3d"),
        ("--board 2h7h9h -- AhKh QsQd", "AhKh QsQd --board 2h7h9h"),
        ("equity AhKh --board 2h7h9h QsQd", "equity AhKh QsQd --board 2h7h9h"),
        ("equity AA KK --board 2h7h9h --dead 2c --dead 3c", "equity AA KK --board 2h7h9h --dead 2c3c"),
        ("frequencies 5 --holding AsKs QsJs", "frequencies 5 --holding AsKsQsJs"),
        ("frequencies 5 --wild Jh Js", "frequencies 5 --wild Jh,Js"),
        ("frequencies --wild 3 5", "frequencies 5 --wild 3"),
        ("showdown holdem --board 2h7h9hQc3d AhKh QsQd", "showdown holdem AhKh QsQd --board 2h7h9hQc3d"),
        ("AhKh vs QsQd", "AhKh QsQd"),
        ("Ah Kh VS. Qs Qd v 2c 2d", "AhKh QsQd 2c2d"),
        ("'Ah Kh versus Qs Qd'", "AhKh QsQd"),
        ("As vs Kd", "'As vs Kd'"),
        ("ann=Ah Kh bob=Qs Qd", "ann=AhKh bob=QsQd"),
        ("ann= Ah Kh vs bob=Qs Qd", "ann=AhKh bob=QsQd"),
        ("equity Ah Kh vs QQ+, AKs --board 2h7h9h", "equity 'Ah Kh' 'QQ+, AKs' --board 2h7h9h"),
        ("equity a=Ah Kh b=QQ --board 2h7h9h --json", "equity a=AhKh b=QQ --board 2h7h9h --json"),
        ("showdown cowboy As vs Kd", "showdown cowboy As Kd"),
        ("showdown holdem a=Ah Kh b=Qs Qd --board 2h 7h 9h Qc 3d", "showdown holdem a=AhKh b=QsQd --board 2h7h9hQc3d"),
        (
            "showdown cowboy ann=As Bob=Kd --bet ANN=1 --bet bob=1 --bet cy=1 --folded Cy",
            "showdown cowboy ann=As Bob=Kd --bet ann=1 --bet Bob=1 --bet cy=1 --folded cy",
        ),
        ("games chicago deuces wild", "games chicago+deuces-wild"),
        ("showdown cowboy deuces wild 2c Kd", "showdown cowboy+deuces-wild 2c Kd"),
        ("equity --game cowboy red wild 2h Kc", "equity --game cowboy+red-wild 2h Kc"),
    ],
)
def test_is_read_as_it_was_meant(line, plainly):
    assert run(line) == run(plainly)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            "AhKh QsQd --board 2h7h9h Qc3d",
            "'Qc3d' may be a hand, or more cards for --board: write --board '2h7h9h Qc3d'",
        ),
        ("AhKh QsQd --board 2h7h9h Qc", "more cards for --board"),
        ("AhKh QsQd --board=2h 7h 9hQc", "more cards for --board"),
        ("--board 2h7h9h Qc3d --json AhKh QsQd", "more cards for --board"),
        ("equity AhKh QsQd --board 2h7h9h Qc3d", "more cards for --board"),
        ("equity AhKh QsQd --dead 2c2d 3c3d", "more cards for --dead"),
        ("showdown holdem AhKh QsQd --board 2h7h9h Qc3d", "more cards for --board"),
        ("As Ks --wild Jh Js", "write --wild 'Jh,Js'"),
        ("AhKh QsQd --board 2h --board 2h", "2h is repeated"),
        ("AhKh vs", "a hand on each side"),
        ("ann=AhKh Qs Qd", "single cards follow 'ann=AhKh'"),
        ("showdown cowboy ann=As bob=Kd --bet ann=1 --bet Ann=2", "'ann' is given twice"),
        ("showdown cowboy ann=As ANN=Kd --bet Ann=1", "'Ann', who is not a player"),
        ("showdown cowboy ann=As bob=Kd --bet ann=1.22 --bet bob=1", "1.20 or 1.25, or set the option chip=0.01"),
        ("As --json=yes", "--json"),
    ],
)
def test_what_is_in_doubt_is_refused(line, message):
    assert message in refusal(line)


def test_single_cards_either_side_of_vs_are_two_hands():
    assert [hand["hand"] for hand in json.loads(run("As vs Kd --json"))] == ["As", "Kd"]


WILD_LINES = ["3c 3s As", "equity AhKh QsQd --board 2h7h9h", "frequencies 2", "showdown cowboy 3c Kd"]


@pytest.mark.parametrize("line", WILD_LINES)
def test_what_was_wild_is_printed(line):
    assert "wild: threes and nines\n" in run(f"{line} --wild 3,9")
    assert "wild:" not in run(line)


@pytest.mark.parametrize(
    "line",
    [
        *(f"{line} --wild 3s,9s" for line in WILD_LINES),
        "As --wild=3s --wild 9S",
        "As --wild '3s and 9s'",
        "showdown cowboy 3c Kd --set wild=3s,9s",
        "showdown cowboy+wild=3s,9s 3c Kd",
        "showdown cowboy 3s and 9s wild 3c Kd",
    ],
)
def test_spades_that_may_be_plurals_stay_spades_with_a_note(line):
    status, out, err = call(line)
    spades = "the three of spades and the nine of spades"
    assert status == 0 and f"wild: {spades}\n" in out
    assert err == f"rank-hands: 3s,9s is read as {spades}; for all the threes and nines, write 3,9\n"


def test_a_spade_beside_another_suit_needs_no_note():
    assert run("As --wild Jh,Js").endswith("wild: the jack of hearts and the jack of spades\n")


def test_a_hand_that_cannot_fit_on_the_board_is_a_hand():
    assert run("AhKh QsQd --board 2h7h9hQc JcJd") == run("AhKh QsQd JcJd --board 2h7h9hQc")
    assert "may be a hand" in refusal("AhKh QsQd --board 2h7h9h Qc3d4s")
