import pytest

from tests.support.browser import Visitor
from tests.support.server import Server


@pytest.mark.parametrize(("width", "theme"), [(360, "dark"), (1280, "light")])
def test_a_solo_game_is_sound_at_every_stage(chromium, tmp_path, width, theme):
    with Server(tmp_path / "db") as server, Visitor(chromium, width, theme) as ada:
        [player] = server.table("nerdball", options={"dice": "relentless"})
        page, checked = ada.open(player.link), set()
        while not ada.over:
            stage = player.get()["view"]["phase"]["type"]
            if stage not in checked:
                checked.add(stage)
                assert ada.faults() == [], stage
                assert page.locator(".tray form").count() == 0, "the board places every offer"
            if stage == "picking":
                assert "Catch" in page.locator(".court .pick").first.inner_text()
            ada.move()
        assert checked >= {"introducing", "picking", "closing"}
        assert ada.faults() == []


def test_real_dice_have_their_own_colors_and_long_names_push_nothing_out(chromium, tmp_path):
    with Server(tmp_path / "db") as server, Visitor(chromium, 360) as ada:
        [player] = server.table("nerdball", real_dice=True)
        state = player.get()
        sheet = {field["name"]: "W" * 60 for field in state["offers"][0]["fields"]}
        player.move(state, {"type": "introduce", **sheet}).raise_for_status()
        page = ada.open(player.link)
        assert ada.faults() == []
        player.move(player.get(), {"type": "throw", "die": 8}).raise_for_status()

        def fill(die):
            return page.locator(f"{die} path").first.evaluate("path => getComputedStyle(path).fill")

        for heap in ".bowl", ".box":
            ada.open(player.link)
            assert fill(".real-dice .die") == fill(f"{heap} .die")
            assert "Tap" not in page.inner_text(".court")
            state = player.get()
            player.move(state, state["offers"][0]["move"] | {"face": 2}).raise_for_status()
