"""What stands before the routes: the Host, origin and token checks, the body cap and the security headers."""

import re
import socket
from ipaddress import ip_address
from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ruleqa.web.replies import refusal

# Room for the longest history that the referee takes.
MOST_BYTES = 256 * 1024

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::[0-9]{1,5})?")
_NO_TOKEN = "Scan the QR code on the screen that runs ruleqa serve. Its link changes at every start."
_COOKIE_SECONDS = 24 * 60 * 60


class Guard:
    """Without a token, only this computer's own names are served. With one, whoever shows it is."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token
        own = socket.gethostname().lower()
        self._names = {"localhost", *((own, f"{own.partition('.')[0]}.local") if token else ())}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request = Request(scope, receive)
        if reply := self._at_the_door(request):
            return await reply(scope, receive, send_with_headers)
        try:
            body = await _capped_body(request)
        except ClientDisconnect:
            return None
        if body is None:
            reply = refusal(413, f"The body is over the limit of {MOST_BYTES:,} bytes.")
            return await reply(scope, receive, send_with_headers)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        # Every body is JSON, whatever `curl -d` calls it. Other sites' forms fail the origin check.
        MutableHeaders(scope=scope)["content-type"] = "application/json"
        return await self._app(scope, receive_again, send_with_headers)

    def _at_the_door(self, request: Request) -> Response | None:
        """The reply to a request that goes no further."""
        host = request.headers.get("host", "").lower()
        if not self._is_ours(host):
            return refusal(400, "Unknown Host: use the address that ruleqa serve printed.")
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return refusal(403, "Pages from other sites may not use this server.")
        if self._token is None:
            return None
        # Cookies ignore ports, and one computer may referee two tables.
        cookie = f"ruleqa-{(request.scope.get('server') or ('', 0))[1]}"
        is_page = request.scope["path"] == "/"
        if is_page and self._is_token(request.query_params.get("token", "")):
            welcome = RedirectResponse("/", 303)
            welcome.set_cookie(cookie, self._token, _COOKIE_SECONDS, httponly=True, samesite="lax")
            return welcome
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        shown = (
            request.cookies.get(cookie, ""),
            request.query_params.get("token", ""),
            bearer if scheme.lower() == "bearer" else "",
        )
        if any(map(self._is_token, shown)):
            return None
        challenge = {"WWW-Authenticate": "Bearer"}
        return PlainTextResponse(_NO_TOKEN, 401, challenge) if is_page else refusal(401, _NO_TOKEN, challenge)

    def _is_token(self, shown: str) -> bool:
        return self._token is not None and shown.isascii() and compare_digest(shown, self._token)

    def _is_ours(self, host: str) -> bool:
        """Another site can point its name at this computer, but cannot pass itself off as a bare address."""
        if not (match := _HOST.fullmatch(host)):
            return False
        name = match[1] or match[2]
        try:
            return ip_address(name).is_loopback or self._token is not None
        except ValueError:
            return name in self._names


async def _capped_body(request: Request) -> bytes | None:
    """None when it is too long. The bytes are counted as they come, since a chunked body states no length."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BYTES:
            return None
    return bytes(body)
