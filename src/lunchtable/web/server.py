"""Run the application under uvicorn."""

import gc
import logging
import signal
import socket
import sys
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette

from lunchtable.engine import BadInput
from lunchtable.web.limits import MAX_MESSAGE_BYTES, MAX_SOCKETS

SHUTDOWN_SECONDS = 5
BACKLOG = 2048


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=both
        )
    except OSError as error:
        reason = (error.strerror or str(error)).partition(" (")[0]
        raise BadInput(f"Cannot listen on {host}, port {port}: {reason}.") from None
    # Connections inherit it. uvloop would set it on each, but asyncio's own loop would not.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_address() -> str:
    """This machine's likeliest address on a home or school network."""
    import ifaddr

    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    # Addresses in 172.* are mostly those of containers.
    return min(usable or ["127.0.0.1"], key=lambda ip: (ip[:8] != "192.168.", ip[:4] == "172."))


def run(app: Starlette, listener: socket.socket, trusted_proxies: str) -> None:
    _allow_many_sockets()
    config = uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,  # its buffers would be most of an idle socket's memory
        forwarded_allow_ips=trusted_proxies,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        backlog=BACKLOG,
        server_header=False,
        # uvicorn's own lines would show the token in a seat link. The guard logs without it.
        access_log=False,
        log_config=None,
        log_level=logging.WARNING,
    )
    # uvicorn raises the signal again once it has stopped, which would look like a crash.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    # A move makes hundreds of short-lived objects and few cycles, so collecting can be rare.
    gc.freeze()
    gc.set_threshold(20_000)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MAX_SOCKETS + BACKLOG
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
