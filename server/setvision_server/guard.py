"""Who may talk to the server: known hosts, our own pages, and on a network only with the key."""

import secrets
from collections.abc import Set
from dataclasses import dataclass
from urllib.parse import urlencode

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = frozenset({"127.0.0.1", "localhost", "::1"})
_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src 'self' blob: data:; "
    "media-src 'self' blob:; frame-ancestors 'none'; base-uri 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
}


@dataclass(frozen=True)
class Access:
    hosts: Set[str] = LOOPBACK
    key: str | None = None
    origin: str = "http://127.0.0.1:8000"

    def link(self, path: str, **query: str) -> str:
        """An address that lets its holder in."""
        query |= {"key": self.key} if self.key else {}
        return self.origin + path + (f"?{urlencode(query)}" if query else "")

    def is_key(self, offered: str | None) -> bool:
        return bool(
            self.key and offered and secrets.compare_digest(offered.encode(), self.key.encode())
        )


def _host_name(header: str) -> str:
    name, _, port = header.lower().rpartition(":")
    return (name if port.isdecimal() else header.lower()).strip("[]")


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access = app, access
        # Cookies ignore ports, so two servers on one computer need different names.
        self.cookie = f"setvision-{access.origin.rpartition(':')[2]}"

    def _refusal(self, request: Request) -> tuple[int, str] | None:
        host = request.headers.get("host", "")
        if _host_name(host) not in self.access.hosts:
            return 400, "this server does not answer to that Host"
        if request.headers.get("origin") not in (None, f"{request.scope['scheme']}://{host}"):
            return 403, "requests from other sites are refused"
        offered = (
            request.query_params.get("key"),
            request.cookies.get(self.cookie),
            request.headers.get("authorization", "").removeprefix("Bearer "),
        )
        if self.access.key and not any(map(self.access.is_key, offered)):
            return 401, "the access key is missing or old: scan the QR code that setvision printed"
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = Request(scope)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("cache-control", "no-cache")
                if self.access.is_key(request.query_params.get("key")):
                    flags = "Path=/; HttpOnly; Secure; SameSite=Lax"
                    headers.append("set-cookie", f"{self.cookie}={self.access.key}; {flags}")
            await send(message)

        refusal = self._refusal(request)
        app = JSONResponse({"error": refusal[1]}, refusal[0]) if refusal else self.app
        await app(scope, receive, send_with_headers)
