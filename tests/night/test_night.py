"""The night's policy: who plays, what is dealt, and moves that come out of turn or unasked."""

from decimal import Decimal
from random import Random

import pytest

import rankhands as rh
from rankhands._night.log import LogFile
from rankhands._night.plan import Plan
from rankhands._night.playback import resume
from rankhands._night.sizes import sizes
from tests.night.busy import empty_night, make_a_call, seated, state_of
from tests.night.nights import VERSION_1, VERSION_2, records, replayed, written
from tests.table.scripts import start


def play_out(night):
    """Deals the next game, in which everybody plays as if they were not there."""
    deal = night.deal or night.start()
    while not deal.over:
        name = night.waiting_for()[-1]
        night.choose(name, night.default_action(name))
    night.settle()
    return deal


@pytest.mark.parametrize("seed", range(4))
def test_a_busy_night_loses_no_chip_and_resumes_as_it_was(seed):
    (night, log), rng = empty_night(seed if seed % 2 else None), Random(seed)
    state, turns = state_of(night), {}
    for step in range(350):
        lines = len(log)
        try:
            make_a_call(night, rng)
        except rh.PokerError:
            assert (state_of(night), len(log)) == (state, lines)
        state, table = state_of(night), night.table
        in_the_middle = table.carry + (night.deal.pot if night.deal else 0)
        assert sum(table.stacks.values()) + sum(table.left.values()) + in_the_middle == sum(table.buy_ins.values())
        assert sum(night.cash_out().net.values()) == 0
        if night.waiting_for():  # A name is never used for another moment.
            moment = night.deal, night.deal.events
            assert turns.setdefault(night.turn, moment) == moment
        if step % 25 == 24:
            assert state_of(replayed(written(log))) == state
    assert night.finished > 3


def test_a_log_of_version_2_resumes_from_every_line(tmp_path):
    lines, path = VERSION_2.read_bytes().splitlines(keepends=True), tmp_path / "log"
    for count in range(1, len(lines) + 1):
        path.write_bytes(b"".join(lines[:count]))
        log = LogFile.reopen(path)
        night, _ = resume(log)
        log.close()
        # All that it may add is the moves that were chosen already, as the log itself went on.
        added = [record["action"] for record in records(path)[count:]]
        assert added == [record["action"] for record in records(VERSION_2)[count : count + len(added)]]
        assert night.deal is None or night.deal.over or night.deal.to_act in night.waiting_for()
    assert {name: str(net) for name, net in night.cash_out().net.items()} == {
        "ann": "0.10",
        "di": "0.10",
        "bot1": "-0.20",
        "ed": "0.50",
        "cy": "-0.15",
        "bob": "-0.35",
    }
    assert (night.keys, night.is_ended, night.plan.clock) == ({"port": "8000"}, True, 30)


def test_a_log_of_version_1_goes_on_with_new_records(tmp_path):
    (path := tmp_path / "log").write_bytes(VERSION_1.read_bytes())
    night, _ = resume(log := LogFile.reopen(path))
    night.join("ed")
    night.leave("ann")
    play_out(night)
    play_out(night)
    log.close()
    assert "ed" in night.last_deal.players and list(night.table.left) == ["ann"]
    assert state_of(replayed(path.read_bytes())) == state_of(night)


@pytest.mark.parametrize("name", rh.games())
def test_any_game_can_be_played_for_those_who_have_gone(name):
    night, _ = seated("ann", "bob", "cy", options={"max-hands": "3"})
    night.call_game(name)
    deal = night.start()
    night.leave("ann")
    night.set_away("bob", True)
    night.set_away("cy", True)
    while not deal.over:
        night.choose(*night.unasked())
    assert not {action.kind for action in deal.actions} & {"bet", "raise", "call", "bid", "in", "pay", "all-in"}
    night.settle()
    assert (night.table.players, night.leaving) == (("bob", "cy"), set())


def test_a_move_that_all_make_at_once_may_come_in_any_order():
    night, log = seated("ann", "bob", "cy")
    night.call_game("guts")
    deal = night.start()
    turn, public = night.turn, deal.view(None).as_dict()
    assert night.waiting_for() == ["bob", "cy", "ann"]
    with pytest.raises(rh.IllegalActionError, match="ann may: out, in"):
        night.choose("ann", "fold")
    night.choose("ann", "in")
    assert (deal.view(None).as_dict(), night.choices_of("ann")) == (public, ())
    with pytest.raises(rh.IllegalActionError, match="waits for bob, cy"):
        night.choose("ann", "out")
    night.choose("bob", "out")
    assert (night.turn, night.waiting_for()) == (turn, ["cy"])
    night = replayed(written(log))
    night.choose("cy", "out")
    assert night.deal.showdowns[0].winners == ["ann"]


def test_after_a_misdeal_everybody_chooses_again():
    night, _ = seated("ann", "bob")
    night.call_game("five-card-stud+roll-your-own")
    night.start()
    turn, last = night.turn, night.choices_of("ann")[0].cards[-1]
    night.choose("ann", f"show {last}")
    night.misdeal("ann")
    assert night.turn != turn and night.waiting_for() == ["bob", "ann"]
    assert last not in night.choices_of("ann")[0].cards


def test_a_bot_does_not_wait_for_its_seat_and_a_lone_check_is_never_made_unasked():
    night, _ = seated("ann", "bob", "bot1")
    night.call_game("guts")
    night.start()
    assert night.unasked()[0] == "bot1"
    night.call_off()
    night.call_game("five-card-draw+hand-to-open=quads")
    night.start()
    assert ([choice.kind for choice in night.choices_of("bob")], night.unasked()) == (["check"], None)


def test_the_deal_passes_over_those_who_are_away_and_they_post_on_coming_back():
    night, _ = seated("ann", "bob", "cy", "di", game=rh.game("holdem"))
    night.set_away("bob", True)
    dealers = []
    for _ in range(4):
        assert "bob" not in play_out(night).players
        dealers.append(night.dealer)
    assert dealers == ["ann", "cy", "di", "ann"]
    night.set_away("bob", False)
    night.set_skipping("cy", True)
    assert play_out(night).players == ("di", "ann", "bob")
    assert any(event.kind == "missed-blind" and event.player == "bob" for event in night.last_deal.events)
    assert "cy" in play_out(night).players


def test_a_rotation_moves_on_after_each_orbit_and_a_called_game_is_no_part_of_it():
    night, _ = seated("ann", "bob")
    night.change_plan(night.plan.with_rotation("Cowboy, texas holdem"))
    dealt = [play_out(night).game.name]
    night.call_game("razz")
    dealt += [play_out(night).game.name for _ in range(5)]
    assert dealt == ["cowboy", "razz", "cowboy", "holdem", "holdem", "cowboy"]
    horse = Plan().with_rotation("H.O.R.S.E.").rotation
    assert [game.name for game in horse] == ["holdem", "omaha-hi-lo", "razz", "seven-card-stud", "stud-hi-lo"]
    assert {game.betting for game in horse} == {"limit"}


def test_the_house_limits_re_buys_until_the_host_lifts_it():
    night, _ = seated("ann")
    night.join("bob", "0")
    assert (night.may_buy_in("ann"), night.may_buy_in("bob")) == (False, True)
    assert "too few" in night.why_not_start()
    for name, amount, words in (("ann", None, "nothing left"), ("bob", "5.05", "limit is 5.00")):
        with pytest.raises(rh.PokerError, match=words):
            night.buy_in(name, amount)
    night.change_plan(night.plan._replace(free_rebuys=True))
    assert (night.buy_in("ann", "20"), night.table.stacks["ann"]) == (20, 25)


def test_a_donation_waits_for_a_game_with_an_ante():
    night, _ = seated("ann", "bob")
    night.join("cy", "0")
    night.set_donated("cy", True)
    assert "cy" not in play_out(night).players
    night.call_game("cowboy")
    assert "cy" in play_out(night).players and not night.donated


def test_only_the_host_can_name_a_file(tmp_path):
    (path := tmp_path / "mine.toml").write_text('deal = "dd |"')
    night, _ = seated("ann", "bob")
    for typed in (str(path), f"{path} hi-lo"):
        with pytest.raises(rh.PokerError, match="only the host"):
            night.call_game(typed)
    night.change_plan(night.plan._replace(game=night.plan.game_named(str(path), files=True)))
    assert night.call_game("mine").deal == "dd |"


@pytest.mark.parametrize(
    ("game", "offered"),
    [
        ("holdem", "Min 0.15, 1/2 pot 0.20, 3/4 pot 0.25, Pot 0.35, Max 5.00"),
        ("holdem+betting=pot-limit+min-raise", "Min 0.20, 3/4 pot 0.25, Pot 0.35"),
        ("holdem+betting=limit", "Min 0.35"),
    ],
)
def test_sizes(game, offered):
    view = start(game, ["", "", ""])[1].view("cy")
    assert ", ".join(f"{label} {amount}" for label, amount in sizes(view, view.legal[2])) == offered
    assert all(type(amount) is Decimal for _, amount in sizes(view, view.legal[2]))
    assert sizes(view, view.legal[1]) == []
