"""Bad connections between a browser and a test's server."""

import re
import socket
import time
from contextlib import suppress
from socketserver import ThreadingTCPServer
from threading import Event, Thread

PING_BYTES = 20


class Network:
    """Stands between a page and its table, and can lose what either side says."""

    def __init__(self, page):
        self.upward = self.downward = self.sockets = True
        self.heard = 0
        """How many messages have come to the page by socket."""
        page.route_web_socket("**/live*", self._connect)
        page.route(re.compile(r"/(news|move)\?"), self._ask)

    def _ask(self, route):
        answer = self.upward and route.fetch()
        route.fulfill(response=answer) if answer and self.downward else route.abort()

    def _connect(self, page_end):
        def pass_down(message):
            if self.downward:
                page_end.send(message)
                self.heard += 1

        if not self.sockets:
            page_end.close()
            return
        server_end = page_end.connect_to_server()
        page_end.on_message(lambda message: self.upward and server_end.send(message))
        server_end.on_message(pass_down)


class SlowLine(ThreadingTCPServer):
    """A relay on loopback that holds everything up, and can hang up just before an answer."""

    daemon_threads = True

    def __init__(self, server, round_trip=1.0):
        super().__init__(("127.0.0.1", 0), None)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.lose_an_answer, self.lost = False, 0
        self._port, self._delay = server.port, round_trip / 2
        Thread(target=self.serve_forever, daemon=True).start()

    def server_close(self):
        self.shutdown()
        super().server_close()

    def finish_request(self, browser, _):
        doomed = Event()

        def question(data):
            if self.lose_an_answer and len(data) > PING_BYTES and not data.startswith(b"GET"):
                self.lose_an_answer = False
                doomed.set()
            return True

        def answer(data):
            self.lost += doomed.is_set()
            return not doomed.is_set()

        with socket.create_connection(("127.0.0.1", self._port)) as server:
            Thread(target=self._relay, args=(browser, server, question), daemon=True).start()
            self._relay(server, browser, answer)

    def _relay(self, source, target, lets_through):
        with suppress(OSError):
            while data := source.recv(1 << 20):
                time.sleep(self._delay)
                if not lets_through(data):
                    break
                target.sendall(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_WR)
