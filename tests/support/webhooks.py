"""A stand-in for Discord, Slack and ntfy, on loopback."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest

HANG_UP = 0


class Post(NamedTuple):
    path: str
    headers: dict
    text: str
    status: int


class _Recording(BaseHTTPRequestHandler):
    def do_POST(self):
        text = self.rfile.read(int(self.headers["Content-Length"])).decode()
        status = self.server.answer()
        self.server.posts.append(Post(self.path, dict(self.headers), text, status))
        if status != HANG_UP:
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.send_header("Retry-After", self.server.retry_after)
            self.end_headers()

    def log_message(self, *anything):
        pass


@contextmanager
def mock_service():
    """It keeps its `posts`, and answers each with the status that `answer` returns."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Recording) as server:
        server.posts, server.answer, server.retry_after = [], lambda: 204, ""
        server.host = f"127.0.0.1:{server.server_port}"
        server.url = f"http://{server.host}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def hook():
    with mock_service() as server:
        yield server
