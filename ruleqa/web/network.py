"""The listening socket, the server on it, and the addresses at which a room can reach this computer."""

import errno
import socket
import struct
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from ipaddress import IPv4Address

import uvicorn
from starlette.types import ASGIApp

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


class CannotServe(Exception):
    """The surroundings prevent it. The message says what to do."""


def listen(host: str, port: int) -> socket.socket:
    """Port 0 picks a free one."""
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotServe(
                f"Port {port} is in use. Stop what is using it, or choose another with --port "
                "(--port 0 picks a free one)."
            ) from None
        raise CannotServe(f"Cannot listen on port {port}: {error.strerror}. Try another --port.") from None
    # Connections inherit this. Without it, each reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server_for(app: ASGIApp) -> uvicorn.Server:
    # An access log would print the token, and scroll the QR code off the screen.
    config = uvicorn.Config(
        app,
        log_level="error",
        access_log=False,
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)


def room_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be the Wi-Fi first."""
    if not (found := likeliest_first(_own_addresses())):
        raise CannotServe("This computer is on no network. Join the room's Wi-Fi, or leave out --lan.")
    return found


def likeliest_first(addresses: Iterable[str]) -> list[str]:
    """Home routers hand out 192.168 and 10; containers and VPNs mostly use the rest."""
    usable = [a for a in dict.fromkeys(addresses) if not IPv4Address(a).is_loopback]
    return sorted(
        usable, key=lambda a: (IPv4Address(a).is_link_local, not a.startswith("192.168."), a[:3] != "10.")
    )


def _own_addresses() -> Iterator[str]:
    if sys.platform == "win32":
        with suppress(OSError):
            yield from socket.gethostbyname_ex(socket.gethostname())[2]
    else:
        # Here the host name often stands for loopback, so each interface is asked instead.
        import fcntl

        get_address = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                with suppress(OSError):
                    reply = fcntl.ioctl(handle, get_address, struct.pack("256s", name.encode()[:15]))
                    yield socket.inet_ntoa(reply[20:24])
