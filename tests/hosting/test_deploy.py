"""The files in deploy/, with only their addresses and folders changed."""

import json
import os
import shlex
import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from random import Random

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.club import Club
from tests.support.programs import need
from tests.support.server import Server, fill
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

DEPLOY = Path(__file__).parents[2] / "deploy"
KEEP_TO_ITSELF = """{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    skip_install_trust
"""


@pytest.fixture
def behind_caddy(tmp_path):
    """A server whose client goes through Caddy, and the certificates that it trusts."""
    caddy = need(["caddy"], "caddy")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        site = f"127.0.0.1:{spare.getsockname()[1]}"

    def trusted():
        with suppress(OSError, httpx.TransportError):
            root = tmp_path / "caddy/pki/authorities/local/root.crt"
            trust = ssl.create_default_context(cafile=root)
            answer = httpx.get(f"https://{site}/healthz", verify=trust, trust_env=False)
            return answer.is_success and trust

    with Server(tmp_path / "tables.db", "--public-url", f"https://{site}", "--metrics") as server:
        shipped = (DEPLOY / "Caddyfile").read_text().replace("{\n", KEEP_TO_ITSELF, 1)
        (tmp_path / "Caddyfile").write_text(
            shipped.replace(":8000", f":{server.port}").replace("lunch.example.org", site)
        )
        with (
            (tmp_path / "caddy.log").open("w") as log,
            subprocess.Popen(
                [caddy, "run", "--config", tmp_path / "Caddyfile"],
                env=dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(tmp_path)),
                stderr=log,
            ) as proxy,
        ):
            try:
                trust = eventually(trusted, 60)
                server.http.close()
                server.http = httpx.Client(
                    base_url=f"https://{site}", verify=trust, trust_env=False, timeout=30
                )
                yield server, trust
            finally:
                proxy.terminate()


def test_a_whole_game_over_wss(behind_caddy):
    server, trust = behind_caddy
    [ada], rng = server.table("calvinball", options={"first_to": 1}), Random(0)
    with ExitStack() as sockets:

        def live(path, **options):
            address = str(server.http.base_url.copy_with(scheme="wss", path=f"{path}/live"))
            return sockets.enter_context(connect(address, ssl=trust, proxy=None, **options))

        seated = server.http.get(ada.link)
        assert "Secure" in seated.headers["set-cookie"]
        cookie = {"Cookie": f"seat={ada.token}"}
        page = live(
            f"/t/{ada.table}", origin=ada.link.partition("/t/")[0], additional_headers=cookie
        )
        assert json.loads(page.recv(30))["seat"] == 0
        page.close()

        socket = live(ada.path)
        socket.send(json.dumps({"token": ada.token}))
        while (state := json.loads(socket.recv(30)))["status"] != "over":
            socket.send(json.dumps({"seen": state["seq"], "move": fill(state["offers"][0], rng)}))
    assert state["result"]


def test_caddy_gives_away_neither_metrics_nor_seat_links(behind_caddy, tmp_path):
    server, trust = behind_caddy
    [ada] = server.table("calvinball")
    assert server.http.get("/metrics").status_code == 404
    server.stop()
    assert httpx.get(ada.link, verify=trust, trust_env=False).status_code == 502
    log = tmp_path / "caddy.log"
    eventually(lambda: "connection refused" in log.read_text())
    assert ada.token not in log.read_text()


@pytest.fixture
def installed(tmp_path):
    for file in DEPLOY.glob("lunchtable*"):
        text = file.read_text().replace("/opt/lunchtable", sys.prefix)
        for folder in "/var/lib/lunchtable", "/etc":
            text = text.replace(folder, str(tmp_path))
        (tmp_path / file.name).write_text(text)
    return tmp_path


def test_systemd_finds_no_fault_in_the_units(installed):
    units = [*installed.glob("*.service"), *installed.glob("*.timer")]
    command = [need(["systemd-analyze"], "systemd"), "verify", *units]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert (len(units), ran.returncode) == (3, 0), ran.stderr
    assert "lunchtable" not in ran.stderr  # it only warns of a misspelt setting


def test_the_daily_backup_makes_one_and_keeps_two_weeks(installed, lunchtable):
    with closing(Club(installed / "tables.db")) as club:
        table = club.sit("nerdball").id
    (backups := installed / "backups").mkdir()
    for days in 13, 15:
        (backups / f"aged-{days}.db").touch()
        os.utime(backups / f"aged-{days}.db", (time.time() - days * 86400,) * 2)

    settings = (installed / "lunchtable.env").read_text().splitlines()
    variables = dict(line.split("=", 1) for line in settings if not line.startswith("#"))
    for line in (installed / "lunchtable-backup.service").read_text().splitlines():
        if line.startswith("ExecStart="):
            command = line.partition("=")[2].replace("$$", "$").replace("%%", "%")
            subprocess.run(shlex.split(command), env=os.environ | variables, check=True)

    new, kept = sorted(backups.iterdir())
    assert kept.name == "aged-13.db"
    assert table in lunchtable("db", "list", "--db", new).out
