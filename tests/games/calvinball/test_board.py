"""The board, in a real browser."""

import re

import pytest
from msgspec import to_builtins

from lunchtable.games.calvinball.rules.dice import Rolls
from lunchtable.games.calvinball.rules.play import Run
from lunchtable.games.calvinball.rules.state import Position
from tests.games.calvinball.tables import H, T
from tests.support.browser import Visitor
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("calvinball") / "db") as server:
        yield server


@pytest.fixture
def expect(chromium):
    from playwright.sync_api import expect

    return expect


def seated(server, rolls, people=1, **position):
    start = to_builtins(Position(rolls=Rolls(*rolls), **position))
    return server.table("calvinball", people=people, options={"start": start})


def test_a_poem_is_previewed_with_and_without(chromium, server, expect):
    [player] = seated(server, (4, 2, 13, T, H))
    with Visitor(chromium, width=360) as ada:
        page = ada.open(player.link)
        without = page.get_by_text("Calvin, 13 Qs, to the Oogy 17-Q line.")
        expect(without).to_be_visible()
        expect(page.get_by_label("Your poem", exact=True)).to_be_in_viewport()
        expect(page.locator("#offer-recite-preview")).to_contain_text(
            "52 Qs toward Oogy and scores"
        )
        ada.move("#offer-recite")
        expect(page.locator(".cb-field")).to_contain_text("Calvin scores!")
        assert ada.faults() == []


@pytest.mark.parametrize("script", [True, False])
def test_the_bag_flag_editor_previews_the_play_that_it_makes(chromium, server, expect, script):
    previous = Run("Hobbes", "Boogy", 14, start=20)
    [player] = seated(server, (3, 1, 7, T, H), ball=34, previous=previous, dockable=True)
    with Visitor(chromium, width=360, theme="dark", script=script) as ada:
        page = ada.open(player.link)
        page.get_by_text("Invent an action", exact=True).click()
        form = page.locator("#offer-invent")
        form.get_by_label("Name your action").fill("<b>Waffle</b>")
        form.get_by_label("Qs to dock").fill("4")
        form.get_by_label("Then add Qs").fill("-3")
        form.get_by_label("Direction").select_option("reverse")
        form.get_by_label("Distance").select_option("double")
        if not script:
            form.get_by_role("button", name="Preview").click()
        result = "Hobbes runs 11 Qs toward Oogy, to the Oogy 19-Q line."
        expect(form).to_contain_text("The dock takes the ball back to the 30-Q line.")
        expect(form).to_contain_text(result)
        assert not script or ada.faults() == []
        form.get_by_role("button", name="invent an action").click()
        expect(page.locator(".cb-key").first).to_contain_text("the Oogy 19-Q line")
        expect(
            page.locator("#stage .words").get_by_text("<b>Waffle</b>", exact=True)
        ).to_be_visible()


def test_the_ball_is_whacked_to_the_one_q_line_and_then_runs_back(chromium, server):
    [player] = seated(server, (6, 1, 12, H, T), ball=40)
    player.move(player.get(), {"type": "play"})
    where_the_ball_is_at = """milliseconds => {
        for (const animation of window.run ??= document.getAnimations()) {
            animation.pause();
            animation.currentTime = milliseconds;
        }
        const field = document.querySelector(".cb-field .cb-posts").getScreenCTM();
        const ball = document.querySelector(".cb-field .cb-ball").getScreenCTM();
        return Math.round(field.inverse().multiply(ball).e);
    }"""
    with Visitor(chromium) as ada:
        page = ada.open(player.link)
        assert page.evaluate("document.getAnimations().length") == 0
        page.emulate_media(reduced_motion="no-preference")
        assert [page.evaluate(where_the_ball_is_at, ms) for ms in (0, 420, 1400)] == [40, 1, 13]


def test_the_dock_and_the_story_follow_a_change_of_choice(chromium, server, expect):
    previous = Run("Hobbes", "Boogy", 14, start=20)
    [player] = seated(server, (3, 1, 7, T, H), ball=34, previous=previous, dockable=True)
    with Visitor(chromium, width=360) as ada:
        page = ada.open(player.link)
        first, second = page.locator("#offer-play"), page.locator("#offer-badminton")
        ada.reveal(first)
        first.get_by_label("Qs to dock").fill("5")
        first.get_by_role("button", name="Surprise me").click()
        expect(first.locator("[name=narration]")).to_have_value(re.compile("the Boogy 24-Q line"))
        ada.reveal(second)
        expect(second.get_by_label("Qs to dock")).to_have_value("5")
        expect(second).to_contain_text("Calvin runs 9 Qs toward Oogy, to the Oogy 20-Q line.")
        expect(second.locator("[name=narration]")).not_to_have_value(re.compile("Boogy 24"))


def test_an_invention_is_whole_and_in_sight_after_a_reload(chromium, server, expect):
    [player] = seated(server, (1, 1, 7, T, H))
    with Visitor(chromium, width=360) as ada:
        form = ada.open(player.link).locator("#offer-invent-rule")
        ada.reveal(form)
        form.locator("[name=name]").fill("Hop Law")
        form.get_by_label("Direction").select_option("reverse")
        form.get_by_label("Then add Qs").fill("15")
        ada.open(ada.page.url)
        expect(form.locator("[name=name]")).to_be_visible()
        expect(form.locator("[name=name]")).to_have_value("Hop Law")
        expect(form).to_contain_text("Hobbes runs 22 Qs toward Oogy")
