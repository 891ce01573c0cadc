"""The page in Chromium: phones that find each control by its role and name, as a screen reader does."""

import random
import re
import shutil

import pytest

from tests.web.browser import CHROMIUM, Screens, tap_some_move
from tests.web.served import command

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = [
    pytest.mark.skipif(
        not any(map(shutil.which, CHROMIUM)), reason="no Chromium is on the PATH, so the page is untested"
    ),
]


@pytest.fixture(scope="module")
def browser():
    with Screens() as screens:
        expect.set_options(timeout=30_000)
        yield screens


@pytest.fixture
def screens(browser):
    yield browser
    assert browser.close_all() == []


def tap(page, name):
    page.get_by_role("button", name=re.compile(f"^{name}( |$)")).click()


def fits(page):
    return page.evaluate(
        "[document.documentElement, document.querySelector('main')].every(e => e.scrollWidth <= e.clientWidth)"
    )


def test_three_phones_and_a_tv_play_a_night_of_dealers_choice(table, screens):
    room, rng = table(buy_in="50"), random.Random(3)
    host = screens.phone(room.links.url("host"), "<img src=x>")
    phones = {"<img src=x>": host} | {name: screens.phone(room.links.url("join"), name) for name in ("Bob", "As")}
    tv = screens.tv(room.links.url("watch"))
    for game in ("drawmaha", "guts", "bid-slam", "blind-mans-bluff"):
        tap(host, "Change game")
        host.get_by_role("searchbox", name="Search").fill(game.replace("-", " "))
        tap(host, game)
        tap(host, "deuces-wild")
        tap(host, "Choose")
        expect(tv.get_by_text(f"Next: {game}+deuces-wild")).to_be_visible()
        tap(host, "Deal")
        expect(tv.get_by_role("heading", level=1)).to_contain_text(game)
        while room.night.deal:
            tap_some_move(room, phones, rng)
        expect(host.get_by_role("button", name="Deal", exact=True)).to_be_visible()
        assert all(map(fits, phones.values()))
    for name, stack in room.night.table.stacks.items():
        expect(
            tv.get_by_role("list", name="Players").get_by_role("listitem").filter(has=tv.get_by_text(name, exact=True))
        ).to_contain_text(f"{stack}")
    tap(host, "Menu")
    tap(host, "End the night")
    tap(host, "End the night")
    for page in (tv, phones["Bob"]):
        expect(page.get_by_text(str(room.night.cash_out().payments[0]))).to_be_visible()
    assert tv.locator("img").count() == 0


def test_a_hand_by_keyboard_with_a_slider_a_confirmation_and_the_winning_five(table, screens):
    room = table("holdem+deuces-wild", players=["bob,ann"])
    ann, bob = screens.phone(room.links.url("host"), "ann"), screens.phone(room.links.url("join"), "bob")
    ann.get_by_role("button", name="Deal").press("Enter")
    expect(ann.get_by_role("status")).to_have_text("Your turn")
    expect(bob.get_by_role("status")).to_have_text("Waiting for ann")
    expect(ann.get_by_role("region", name="Your hand")).to_contain_text("You have")
    expect(ann.get_by_role("img", name="hidden card")).to_have_count(2)
    tap(bob, "Rules")
    expect(bob.get_by_role("dialog")).to_contain_text(re.compile("deuces", re.IGNORECASE))
    bob.keyboard.press("Escape")

    tap(ann, "Pot")
    ann.get_by_role("slider", name="Amount").press("ArrowRight")
    ann.get_by_role("button", name="Raise 0.35").press("Enter")
    expect(bob.get_by_role("button", name="Call 0.25")).to_be_visible()
    tap(bob, "All in")
    tap(bob, "Go back")
    assert room.night.table.stacks["bob"]
    bob.get_by_role("slider", name="Amount").press("End")
    tap(bob, "Raise 5.00")
    tap(bob, "Confirm")
    tap(ann, "Call")
    tap(ann, "Confirm")
    result = bob.get_by_role("region", name="Result")
    expect(result).to_be_visible()
    (showdown,) = room.night.last_deal.showdowns
    award = showdown.pots[0].awards[0]
    expect(result.get_by_role("heading")).to_contain_text(award.player)
    expect(result.locator(".wins").first.locator(".card")).to_have_count(5)
    expect(result).to_contain_text(award.reason.partition(",")[0])


def test_a_double_tap_does_not_answer_the_next_turn(table, screens, phone):
    room = table("holdem", players=["bob,ann"])
    ann, bob = screens.phone(room.links.url("host"), "ann"), phone(room.links.url("join"), "bob")
    tap(ann, "Deal")
    tap(ann, "Fold")
    expect(ann.get_by_role("region", name="The table")).to_contain_text("bob wins")
    expect(ann.get_by_role("button", name="Deal")).to_be_visible()
    ann.mouse.down(click_count=2)  # Where Fold was, Deal now is.
    ann.mouse.up(click_count=2)
    tap(ann, "Skip this game")
    state = bob.until(lambda state: state["seats"][1]["skipping"] or (state["deal"] and state["deal"]["number"] > 1))
    assert state["deal"]["number"] == 1


def test_a_sheet_starts_at_its_top_with_the_focus_in_it(table, screens):
    host = screens.phone(table().links.url("host"), "W" * 24)
    tap(host, "Change game")
    tap(host, "guts")
    expect(host.get_by_role("heading", name="guts")).to_be_focused()
    for name in ("All games", "Choose"):
        expect(host.get_by_role("button", name=name, exact=True)).to_be_in_viewport()
    tap(host, "Close")
    tap(host, "Menu")
    assert host.get_by_role("dialog").evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth")


def test_a_phone_comes_back_after_a_reload_and_after_the_server_is_killed(screens, tmp_path):
    with command("cowboy", "--port", "0", "-p", "ann,bob", "--log", "night.jsonl", folder=tmp_path) as (_, urls):
        bob = screens.phone(urls["join_url"], "bob")
        tap(bob, "Deal")
        card = bob.get_by_role("region", name="Your hand").get_by_role("img", name=" of ").get_attribute("aria-label")
        bob.reload()
        expect(bob.get_by_role("img", name=card)).to_be_visible()
    expect(bob.get_by_role("alert")).to_contain_text("Reconnecting")
    with command("--resume", "night.jsonl", folder=tmp_path):
        tap(bob, "Check")
        expect(bob.get_by_role("status")).to_have_text("Waiting for ann")
        expect(bob.get_by_role("img", name=card)).to_be_visible()


def test_the_referee_takes_taps_and_gives_the_odds_and_then_the_pots(table, screens):
    page = screens.phone(table().links.url("watch", "referee"))
    deck, result = page.get_by_role("group", name="The deck"), page.get_by_role("region", name="Result")
    for card in ("ace of hearts", "king of hearts", "queen of spades", "queen of diamonds"):
        deck.get_by_role("button", name=card).click()
    for card in ("2 of hearts", "7 of hearts", "9 of clubs", "3 of spades"):
        deck.get_by_role("button", name=card).click()
    expect(deck.get_by_role("button", name="ace of hearts")).to_be_disabled()
    expect(result).to_contain_text("34.1%")
    expect(page.get_by_role("status")).to_contain_text("Player 1: 34.1%")
    deck.get_by_role("button", name="4 of hearts").click()
    expect(result.get_by_role("heading", name="Player 1 wins")).to_be_in_viewport()
    page.get_by_role("textbox", name="Name of player 1").fill("ann")
    page.get_by_role("textbox", name="Put in by player 1").fill("1.50")
    expect(page.get_by_role("status")).to_contain_text("say what Player 2 put in")
    page.get_by_role("textbox", name="Put in by player 2").fill("2")
    expect(result).to_contain_text("high, 3.00, to ann: flush")
    assert fits(page)

    for name in ("Game", "rohr", "Choose"):
        tap(page, name)
    expect(page.get_by_role("textbox", name="Name of player")).to_have_count(3)  # The fewest that it seats.
