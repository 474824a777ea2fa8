"""Alerts, the manifest and link previews, on a real server."""

import io
import re
from urllib.parse import urljoin

import httpx
import pytest
from PIL import Image

from tests.support.server import Server
from tests.support.waiting import eventually
from tests.support.webhooks import mock_service


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    db = tmp_path_factory.mktemp("alerts") / "tables.db"
    with (
        mock_service() as hook,
        Server(db, "--webhook-hosts", hook.host, LUNCHTABLE_ALERT_AFTER="0.1") as server,
    ):
        yield server, hook
    assert "Traceback" not in server.last_log


def test_an_alert_links_to_the_address_that_its_player_used(running):
    server, hook = running
    ada, ben = server.table("calvinball", people=2)
    ben.request("PUT", "/webhook", {"url": f"{hook.url}/ben"}).raise_for_status()
    [got] = eventually(lambda: [got for got in hook.posts if got.path == "/ben"])
    assert got.headers["Click"] == f"{server.url}/t/{ada.table}#returning"
    assert 'id="returning"' in server.http.get(got.headers["Click"]).text
    assert ben.token not in got.text


@pytest.mark.slow  # an open page is given time to follow by itself
def test_an_alert_of_the_next_game_leads_to_the_seat_that_is_held_there(running):
    server, hook = running
    ada, ben = server.table("calvinball", people=2)
    ada.request("POST", "/close").raise_for_status()
    ben.request("PUT", "/webhook", {"url": f"{hook.url}/next"}).raise_for_status()
    new = ada.request("POST", "/rematch").json()["table"]
    [got] = eventually(lambda: [got for got in hook.posts if got.path == "/next"], 60)
    with httpx.Client(trust_env=False, follow_redirects=True, timeout=30) as browser:
        browser.cookies.set("seat", ben.token, "127.0.0.1", f"/t/{ben.table}")
        page = browser.get(got.headers["Click"])
    assert page.url.path == f"/t/{new}"
    assert f"/t/{new}/seat/{ben.token}" in page.text


def test_a_test_is_answered_and_a_gone_webhook_is_reported_to_its_owner_alone(running):
    server, hook = running
    ada, ben = server.table("calvinball", people=2, start=False)
    assert "no webhook" in ada.request("POST", "/webhook/test").json()["message"]
    for player in ada, ben:
        player.request("PUT", "/webhook", {"url": f"{hook.url}/{player.seat}"})
    working = {"url": f"{hook.url}/0", "problem": None}
    assert ada.request("POST", "/webhook/test").json() == working
    assert hook.posts[-1].text.startswith("Ada, this is a test")

    hook.answer = iter([404]).__next__
    refused = ben.request("POST", "/webhook/test")
    hook.answer = lambda: 204
    problem = refused.json()["message"]
    assert (refused.status_code, "is gone" in problem) == (409, True)
    assert (ada.get("/webhook"), ben.get("/webhook")) == (working, {"url": "", "problem": problem})
    for player in ada, ben:
        page = server.http.get(player.link, follow_redirects=True).text
        server.http.cookies.clear()
        assert (problem in page) == (player is ben)


def preview(server, table):
    page = server.http.get(f"/t/{table}").text
    return dict(re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)">', page))


def test_an_invitation_s_preview_says_the_game_the_host_and_the_free_seats(running):
    server, _ = running
    [ada] = server.table("nerds-unite", bots=1, start=False)
    games = server.http.get("/api/games").json()["games"]
    [most] = [game["max_players"] for game in games if game["name"] == "nerds-unite"]
    ada.request("PUT", "/seats/0/name", {"name": 'Ada "<b>'}).raise_for_status()
    shown = preview(server, ada.table)
    assert shown["title"] == "Nerds Unite! at Ada &#34;&lt;b&gt;’s table"
    assert shown["description"].startswith(f"{most - 2} seats are free.")
    assert shown["url"] == f"{server.url}/t/{ada.table}"
    assert shown["image"].startswith(server.url)
    assert server.http.get(shown["image"]).headers["Content-Type"] == "image/png"
    for step, words in ("/start", "No seat is free"), ("/close", "This game is over"):
        ada.request("POST", step)
        assert preview(server, ada.table)["description"].startswith(words)


@pytest.mark.slow
def test_the_manifest_and_its_icons_work_under_a_sub_path(tmp_path):
    site = "https://example.org/games/"
    with Server(tmp_path / "tables.db", "--public-url", site) as server:

        def fetch(url):
            assert url.startswith(site)
            return server.http.get(url.removeprefix(site)).raise_for_status()

        links = dict(re.findall(r'<link rel="([\w-]+)" href="([^"]+)"', fetch(site).text))
        address = urljoin(site, links["manifest"])
        manifest = fetch(address).json()
        assert (
            urljoin(address, manifest["start_url"]) == urljoin(address, manifest["scope"]) == site
        )
        for icon in [*manifest["icons"], {"src": links["apple-touch-icon"], "sizes": "180x180"}]:
            picture = Image.open(io.BytesIO(fetch(urljoin(address, icon["src"])).content))
            assert "{}x{}".format(*picture.size) == icon["sizes"]


@pytest.mark.slow
def test_a_killed_server_keeps_both_the_alert_and_the_time_that_was_left(db, hook):
    with Server(db, "--webhook-hosts", hook.host, "--alert-after", 0) as server:
        _, ben = server.table("calvinball", people=2, turn_seconds=600)
        hook.answer = lambda: 503
        deadline = ben.request("PUT", "/webhook", {"url": f"{hook.url}/ben"}).json()["deadline"]
        eventually(lambda: ben.get("/webhook")["problem"])
        server.kill()
        hook.answer = lambda: 204
        server.start()
        assert ben.get()["deadline"] > deadline
        eventually(lambda: ben.get("/webhook")["problem"] is None, 60)
    assert [got.status for got in hook.posts].count(204) == 1


def test_two_servers_send_each_alert_once(postgres, hook):
    setting = postgres.new_database(), "--webhook-hosts", hook.host, "--alert-after", 1
    with Server(*setting) as one, Server(*setting):
        players = [one.table("calvinball", turn_seconds=600)[0] for _ in range(12)]
        for player in players:
            player.request("PUT", "/webhook", {"url": f"{hook.url}/{player.table}"})
        eventually(lambda: len(hook.posts) >= len(players), 60)
    assert sorted(got.path for got in hook.posts) == sorted(f"/{each.table}" for each in players)
