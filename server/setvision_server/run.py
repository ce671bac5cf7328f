"""Listening: on loopback, or on the home network with HTTPS and an access key."""

import ipaddress
import secrets
import socket
import tempfile
from pathlib import Path
from types import FrameType

import ifaddr
import uvicorn

from setvision_server.app import create_app
from setvision_server.certificate import self_signed
from setvision_server.guard import LOOPBACK, Access


class CannotServe(Exception):
    """The server cannot start. The message says why."""


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses on private networks, the likeliest home one first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    addresses = [ipaddress.ip_address(str(text)) for text in found]
    usable = [str(a) for a in addresses if a.is_private and not (a.is_loopback or a.is_link_local)]
    return sorted(usable, key=lambda text: (not text.startswith("192."), text.startswith("172.")))


class Server(uvicorn.Server):
    """Bound, with its models loaded, as soon as it is made."""

    def __init__(self, port: int, lan: bool = False, address: str | None = None) -> None:
        addresses = ([address] if address else lan_addresses()) if lan else []
        host = addresses[0] if addresses else "127.0.0.1"
        try:
            ipaddress.IPv4Address(host)
            self._socket = socket.create_server(("" if lan and not address else host, port))
        except ValueError:
            raise CannotServe(f"{host} is not an IPv4 address") from None
        except OSError as error:
            cause = str(error.strerror).split(" (")[0].lower()
            raise CannotServe(f"cannot listen on {host}:{port} ({cause}); try --port") from None
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        origin = f"{'https' if lan else 'http'}://{host}:{self._socket.getsockname()[1]}"
        key = secrets.token_urlsafe(16) if lan else None
        access = Access(LOOPBACK | set(addresses), key, origin)
        self.link = access.link("/")
        self._app = create_app(access)

        config = uvicorn.Config(
            self._app, log_level="warning", ws="none", timeout_graceful_shutdown=5
        )
        self.fingerprint = ""
        with tempfile.TemporaryDirectory() as folder:
            if lan:
                # The ssl module reads keys only from files; this one lasts until it is loaded.
                pem, self.fingerprint = self_signed(sorted(access.hosts))
                config.ssl_certfile = Path(folder, "server.pem")
                config.ssl_certfile.write_bytes(pem)
            config.load()
        super().__init__(config)

    def serve_forever(self) -> None:
        self.run([self._socket])

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._app.state.games.closing = True
        super().handle_exit(sig, frame)
