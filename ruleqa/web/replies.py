"""JSON replies, written as the command line writes them."""

import json
from collections.abc import Mapping

from starlette.responses import Response


def json_reply(value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    # Pure ASCII, because a claim is echoed, and half an emoji has no UTF-8.
    return Response(json.dumps(value), status, headers, "application/json")


def refusal(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return json_reply({"error": message}, status, headers)
