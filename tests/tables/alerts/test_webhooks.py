"""The bodies are those of Discord's Execute Webhook, Slack's incoming webhooks, and
https://docs.ntfy.sh/publish/."""

import json
import queue
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from lunchtable.engine import BadInput
from lunchtable.tables import absence, chat, play, preferences, seating
from lunchtable.tables.alerts.webhooks import Alerts
from tests.support.club import ADA, BEN, CY

OPEN, PLAY = {"type": "open"}, {"type": "play"}


class Recording(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.put((self.path, self.headers["Content-Type"], body))
        self.send_response(307 if self.path.startswith("/moved") else 204)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *anything):
        pass


@contextmanager
def mock_service():
    with HTTPServer(("127.0.0.1", 0), Recording) as server:
        server.received, server.host = queue.Queue(), f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def service():
    with mock_service() as server:
        yield server


@pytest.fixture
def alerts(service, monkeypatch):
    monkeypatch.setattr(
        "lunchtable.tables.alerts.webhooks.SENDERS", 1
    )  # so that they arrive in order
    return Alerts([service.host], f"http://{service.host}/games/")


def alert_ben(club, alerts, url):
    sitting = club.sit("calvinball", start=False)
    sitting.do(preferences.set_webhook, BEN, url)
    alerts.call_players(sitting.do(play.start, ADA))
    return sitting


def paths_received(club, alerts, service):
    alert_ben(club, alerts, f"http://{service.host}/last")
    return list(iter(lambda: service.received.get(timeout=10)[0], "/last"))


def discord(message):
    return {"content": message, "allowed_mentions": {"parse": []}}


@pytest.mark.parametrize(
    ("path", "content_type", "shape"),
    [
        ("/api/webhooks/123/abc?thread_id=4", "application/json", discord),
        ("/api/v10/webhooks/123/abc", "application/json", discord),
        ("/services/T0/B0/abc", "application/json", lambda message: {"text": message}),
        ("/my-topic", "text/plain; charset=utf-8", str.encode),
    ],
)
def test_each_service_gets_the_body_that_it_expects(
    club, alerts, service, path, content_type, shape
):
    table = alert_ben(club, alerts, alerts.check(f"http://{service.host}{path}")).id
    *head, body = service.received.get(timeout=10)
    link = f"http://{service.host}/games/t/{table}"
    assert head == [path, content_type]
    assert (json.loads(body) if "json" in content_type else body) == shape(
        f"Calvinball Redux: it is your turn at table {table}. {link}"
    )


def test_an_alert_is_sent_once_a_turn(club, alerts, service):
    sitting = club.sit("calvinball", people=3, options={"first_to": 0}, start=False)
    for token in ADA, BEN, CY:
        sitting.do(preferences.set_webhook, token, f"http://{service.host}/{token}")
    alerts.call_players(sitting.do(play.start, ADA))
    assert sorted(paths_received(club, alerts, service)) == ["/Ben", "/Cy"]

    seen = sitting.send(ADA, OPEN).record.seq
    for _ in range(2):
        alerts.call_players(sitting.send(BEN, PLAY, seen))
    alerts.call_players(sitting.do(chat.say, BEN, "Hurry up"))
    sitting.do(absence.hand_to_bot, BEN, 1)
    alerts.call_players(sitting.send(ADA, PLAY))
    assert paths_received(club, alerts, service) == ["/Ada"]


def test_one_device_gets_one_alert(club, alerts, service):
    sitting = club.sit("calvinball", start=False)
    sitting.do(seating.share_device, BEN, CY)
    sitting.do(preferences.set_webhook, BEN, f"http://{service.host}/sofa")
    alerts.call_players(sitting.do(play.start, ADA))
    assert paths_received(club, alerts, service) == ["/sofa"]


def test_a_redirect_is_not_followed_and_the_address_is_not_logged(club, alerts, service, caplog):
    alert_ben(club, alerts, f"http://{service.host}/moved/hunter2")
    assert paths_received(club, alerts, service) == ["/moved/hunter2"]
    assert "status 307" in caplog.text
    assert "hunter2" not in caplog.text


def test_only_allowed_hosts_are_accepted_or_called(club, alerts, service):
    with mock_service() as other:
        for url in [
            f"http://{other.host}/topic",
            f"http://{service.host}@{other.host}/topic",
            f"http://{other.host}/{service.host}",
            f"http://{other.host}#{service.host}",
            f"ftp://{service.host}/topic",
            f"http://{service.host}/a\r\nb",
            f"http://{service.host}/{'x' * 500}",
            "http://[",
        ]:
            with pytest.raises(BadInput, match="can only go to"):
                alerts.check(url)
            alert_ben(club, alerts, url)  # as if it had been allowed when it was saved
        assert paths_received(club, alerts, service) == []
        assert other.received.empty()


def test_no_host_is_allowed_by_default(service):
    with pytest.raises(BadInput, match="has not switched turn alerts on"):
        Alerts([""]).check(f"http://{service.host}/topic")
    assert Alerts().check(" ") == ""


def test_a_service_that_hangs_holds_nothing_up(club, alerts, service, monkeypatch, caplog):
    monkeypatch.setattr("lunchtable.tables.alerts.webhooks.TIMEOUT_SECONDS", 0.05)
    with monkeypatch.context() as hanging:
        hanging.setattr(Recording, "do_POST", lambda self: time.sleep(0.1))
        alert_ben(club, alerts, f"http://{service.host}/slow")
        deadline = time.monotonic() + 10
        while "failed" not in caplog.text and time.monotonic() < deadline:
            time.sleep(0.01)
    monkeypatch.setattr("lunchtable.tables.alerts.webhooks.TIMEOUT_SECONDS", 5)
    assert "failed" in caplog.text
    assert set(paths_received(club, alerts, service)) <= {"/slow"}
