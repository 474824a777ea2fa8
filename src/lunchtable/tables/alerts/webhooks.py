"""Turn alerts by webhook, for Discord, Slack and ntfy."""

import http.client
import logging
import queue
import threading
from collections.abc import Collection
from contextlib import closing, suppress
from urllib.parse import urlsplit

import msgspec

from lunchtable.engine import BadInput
from lunchtable.tables.table import Table

log = logging.getLogger(__name__)

MAX_URL_LENGTH = 500
MAX_WAITING = 1000
SENDERS = 4
TIMEOUT_SECONDS = 5


class Alerts:
    """Sends each alert at most once, after its move is committed, and never delays a move."""

    def __init__(self, hosts: Collection[str] = (), public_url: str = "") -> None:
        self.hosts = sorted({host.strip().lower() for host in hosts} - {""})
        self._public_url = public_url.rstrip("/")
        self._outbox: queue.Queue[tuple[str, str]] = queue.Queue(MAX_WAITING)
        for _ in range(SENDERS if self.hosts else 0):
            threading.Thread(target=self._deliver, name="alerts", daemon=True).start()

    def check(self, url: str) -> str:
        """The address, if alerts may go there. A port has to be allowed along with its host."""
        url = url.strip()
        if url and not self._allows(url):
            if not self.hosts:
                raise BadInput("This server's operator has not switched turn alerts on.")
            raise BadInput(f"Alerts can only go to a web address at: {', '.join(self.hosts)}.")
        return url

    def call_players(self, table: Table) -> None:
        if not self.hosts:
            return
        places = [table.record.places[seat] for seat in table.waiting() if seat in table.called]
        for url in {place.webhook for place in places if place.by_person}:
            if self._allows(url):
                # No player's text goes out, so there is nothing to escape and nobody to ping.
                link = f" {self._public_url}/t/{table.id}" if self._public_url else ""
                message = f"{table.spec.title}: it is your turn at table {table.id}.{link}"
                with suppress(queue.Full):
                    self._outbox.put_nowait((url, message))

    def _allows(self, url: str) -> bool:
        if len(url) > MAX_URL_LENGTH or not (url.isascii() and url.isprintable()) or " " in url:
            return False
        try:
            parts = urlsplit(url)
        except ValueError:
            return False
        return parts.scheme in ("http", "https") and parts.netloc.lower() in self.hosts

    def _deliver(self) -> None:
        while True:
            url, message = self._outbox.get()
            # The rest of a webhook's address is a credential, so only its host is logged.
            host = urlsplit(url).netloc
            try:
                if (status := _post(url, message)) >= 300:
                    log.warning("A turn alert to %s was answered with status %d.", host, status)
            except (OSError, ValueError, http.client.HTTPException) as error:
                log.warning("A turn alert to %s failed: %s", host, type(error).__name__)


def _post(url: str, message: str) -> int:
    """`http.client` follows no redirects, so an allowed host cannot send us on to another."""
    parts = urlsplit(url)
    connect = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
    content_type, body = _body(parts.path, message)
    target = parts._replace(scheme="", netloc="", fragment="").geturl() or "/"
    with closing(connect(parts.netloc, timeout=TIMEOUT_SECONDS)) as connection:
        headers = {"Content-Type": content_type, "User-Agent": "lunchtable"}
        connection.request("POST", target, body, headers)
        return connection.getresponse().status


def _body(path: str, message: str) -> tuple[str, bytes]:
    """The service is known by its path, since ntfy and the look-alikes can be self-hosted."""
    if path.startswith(("/services/", "/hooks/")) or path.endswith("/slack"):
        return "application/json", msgspec.json.encode({"text": message})
    if path.startswith("/api/") and "/webhooks/" in path:
        discord = {"content": message, "allowed_mentions": {"parse": []}}
        return "application/json", msgspec.json.encode(discord)
    return "text/plain; charset=utf-8", message.encode()
