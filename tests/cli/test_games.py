import json

import pytest

import rankhands as rh
from rankhands._cli.app import main


@pytest.fixture
def run(capsys):
    def run(*args, status=0):
        with pytest.raises(SystemExit) as stop:
            main(["games", *args])
        assert stop.value.code == status
        return " ".join(capsys.readouterr()[bool(status)].split())

    return run


def test_lists_every_game_and_modifier(run):
    assert {*rh.games(), "+hi-lo", "+harem", "+mutany"} <= set(run().split())
    assert [game["name"] for game in json.loads(run("--json"))["games"]] == list(rh.games())


@pytest.mark.parametrize("name", rh.games())
def test_prints_rules_seats_and_options(run, name):
    game, out = rh.game(name), run(name)
    assert f"seats {game.min_seats} to {game.max_seats}" in out
    assert f"ante={game.ante}" in out


@pytest.mark.parametrize(
    ("name", "credit"),
    [
        ("rohr", "Gary Rohrabaugh"),
        ("choose-your-own-5", "Scott Sherman"),
        ("rollercoaster", "Scott Sherman and Gary Rohrabaugh"),
        ("bid-double-slam", "Scott Sherman"),
        ("voyeur", "Dave Kaufman"),
        ("holdem+harem", "bullethead"),
        ("harem", "bullethead"),
    ],
)
def test_credits_inventors_and_passes_on_their_terms(run, name, credit):
    out = run(name)
    assert credit in out and "personal use only" in out and "licence" in out


def test_the_rules_follow_the_options(run):
    assert "may pay 2.50" in run("kenosha", "--set", "call-fee=2.5")
    assert json.loads(run("bid-poker", "--set", "laps=2", "--json"))["max_seats"] == 7
    assert "personal" not in run("holdem")


def test_the_rules_follow_the_modifiers(run):
    assert "The best hand that is in matches the pot" in run("rollercoaster+mutany")
    assert "Only turned cards count" in run("no-peek+harem")
    assert "Nobody is put out" in run("no-peek+hi-lo")


def test_a_modifier_has_rules_of_its_own(run):
    assert "half to the best house low" in run("+hi-lo")
    assert list(json.loads(run("mutiny", "--json"))["rules"]) == ["wins"]
    assert run("fucknut").startswith("holdem+red-wild")


def test_json_options_have_their_python_names(run):
    options = json.loads(run("kenosha", "--json"))["options"]
    assert (options["call_fee"], options["odd_chip"]) == ("1.00", "carry")
    assert all(hasattr(rh.game("kenosha"), key) for key in options)


def test_nicknames_are_never_printed(run):
    printed = [run(), run("--json"), run("texas-fucknut"), run("blacknut", "--json")]
    assert not any("nut" in out for out in printed)
    assert printed[2].startswith("holdem+red-wild")


def test_a_file_is_described_as_text(run, tmp_path):
    (tmp_path / "mine.toml").write_text('name = "[red]mine"\ndeal = "dd | bb |"')
    assert run(str(tmp_path / "mine.toml")).startswith("[red]mine seats 2 to 25 deal 2 down, bet; 2 shared, bet.")


def test_bad_input(run):
    assert "did you mean 'razz'" in run("raz", status=2)
    assert "name it" in run("--set", "jokers=1", status=2)


def test_the_list_is_grouped_by_family(run):
    out = run()
    places = [out.index(word) for word in ("Shared cards", " omaha ", "Stud", " razz ", "Draw", " badugi ", " rohr ")]
    assert places == sorted(places)
    families = {game["name"]: game["family"] for game in json.loads(run("--json"))["games"]}
    assert [families[name] for name in ("no-peek", "punjab-5", "rollercoaster")] == ["stud", "other games", "in or out"]


def test_lists_the_game_files_in_the_folder(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "Your game files" not in run()
    (tmp_path / "mine.toml").write_text('about = "My own."\ndeal = "ddddddd |"', encoding="utf-16")
    (tmp_path / "slip.toml").write_text('base = "holdem"\njoker = 1')
    (tmp_path / "torn.TOML").write_text('deal = "dd')
    (tmp_path / "pyproject.toml").write_text('[tool.other]\nbase = "main"')
    (tmp_path / "folder.toml").mkdir()
    out = run()
    assert "Your game files seats mine.toml 2-7 My own. slip.toml Refused: unknown key 'joker'" in out
    files = json.loads(run("--json"))["files"]
    assert [(each["file"], "error" in each) for each in files] == [
        ("mine.toml", False),
        ("slip.toml", True),
        ("torn.TOML", True),
    ]
