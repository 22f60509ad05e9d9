"""The routes. Each hands its input to what the command of the same name calls, and keeps nothing."""

import json
import mimetypes
from collections.abc import Callable
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from ruleqa.corpus import load_corpus
from ruleqa.engine.table import BadInput, Table
from ruleqa.limits import MOST_HISTORY, checked_lines
from ruleqa.positions import check_move, setup_checklist
from ruleqa.referee import Referee
from ruleqa.ruling import Ruling, Settlement, Verification
from ruleqa.web import shapes
from ruleqa.web.guard import Guard
from ruleqa.web.replies import json_reply, refusal

_STATIC = Path(__file__).parent / "static"
_TYPES = {"string_type": "text", "dict_type": "an object"}

# Windows may have registered scripts as plain text, which a browser refuses to run.
mimetypes.add_type("text/javascript", ".js")


def create_app(referee: Referee, table: Table, token: str | None = None) -> ASGIApp:
    """`table` fills in the settings that a request leaves out. With a `token`, every request needs it."""
    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(title="ruleqa", version=version("ruleqa"), docs_url=None, redoc_url=None)
    app.include_router(_routes(referee, table))
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.get("/", include_in_schema=False)(lambda: FileResponse(_STATIC / "index.html"))
    for kind in (BadInput, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _on_error)
    return Guard(app, token)


def _routes(referee: Referee, default: Table) -> APIRouter:
    api = APIRouter(prefix="/api", responses={"4XX": {"model": shapes.Problem, "description": "Refused"}})

    def answer(line: shapes.Line, result: Callable[[Table], dict[str, Any]]) -> Response:
        echo = _echo(line.id) if "id" in line.model_fields_set else {}
        try:
            return json_reply(echo | result(line.table(default)))
        except BadInput as error:
            return json_reply(echo | {"error": str(error)}, 400)

    @api.post("/ask", response_model=Ruling)
    def ask(line: shapes.AskLine) -> Response:
        """Get a ruling."""
        return answer(line, lambda table: referee.ask(line.question, table, line.history or ()).to_dict())

    @api.post("/dispute", response_model=Settlement)
    def dispute(line: shapes.DisputeLine) -> Response:
        """Rule on each side's claim."""
        return answer(line, lambda table: referee.dispute(line.situation, line.claims, table).to_dict())

    @api.post("/verify", response_model=Verification)
    def verify(line: shapes.VerifyLine) -> Response:
        """Check someone's answer, claim by claim."""
        return answer(line, lambda table: referee.verify(line.question, line.answer, table).to_dict())

    @api.post("/check", response_model=shapes.MoveVerdict)
    def check(line: shapes.CheckLine) -> Response:
        """Say whether a move is legal in a position."""
        return answer(line, lambda table: check_move(line.position, line.move, table))

    @api.post("/table", response_model=shapes.Settings)
    def table_after(line: shapes.ChatLine) -> Response:
        """The settings once the lines in `history` have been said. An empty object gets the server's own."""

        def settings(table: Table) -> dict[str, Any]:
            said = checked_lines(line.history or (), "history", MOST_HISTORY)
            return asdict(shapes.Settings.of(referee.table_after(said, table)))

        return answer(line, settings)

    @api.get("/setup")
    def setup(
        players: str | None = None,
        modules: Annotated[list[str] | None, Query(description="Empty for the base game.")] = None,
        edition: str | None = None,
    ) -> shapes.Setup:
        """List what to set out for this table."""
        table = default.updated(players, modules, edition)
        return shapes.Setup(str(table), setup_checklist(table))

    @api.get("/rules")
    def rules(q: Annotated[str, Query(description="Words that a passage must have.")] = "") -> shapes.Rules:
        """List or search the rules, of every module and edition."""
        corpus = load_corpus()
        found = [shapes.Entry.of(p) for p in (corpus.search(q) if q.strip() else corpus.passages.values())]
        return shapes.Rules([entry for entry in found if entry.kind == "rule"], found)

    return api


def _echo(id: object) -> dict[str, Any]:
    try:
        json.dumps(id, allow_nan=False)
    except (ValueError, RecursionError):
        raise BadInput("The id has a number out of range, or is nested too deeply.") from None
    return {"id": id}


async def _on_error(request: Request, error: Exception) -> Response:
    if isinstance(error, BadInput):
        return refusal(400, str(error))
    if isinstance(error, HTTPException):
        return refusal(error.status_code, f"{error.detail}.", error.headers)
    if isinstance(error, RequestValidationError):
        body = error.body if isinstance(error.body, dict) else {}
        try:
            echo = _echo(body["id"]) if "id" in body else {}
        except BadInput:
            echo = {}
        return json_reply(echo | {"error": _fault(error.errors()[0])}, 400)
    return refusal(500, "The referee failed. The terminal that runs it says why.")


def _fault(fault: dict[str, Any]) -> str:
    if fault["type"] == "json_invalid":
        return f"The body is not JSON: {fault['ctx']['error']}."
    if len(fault["loc"]) < 2:
        return "The body must be a JSON object, in braces."
    name = fault["loc"][1]
    if fault["type"] == "missing":
        return f'The body needs "{name}".'
    if fault["type"] in _TYPES:
        return f"The {name} must be {_TYPES[fault['type']]}."
    return f"The {name} cannot be used: {fault['msg']}."
