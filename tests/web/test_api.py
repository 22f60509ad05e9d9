import json

import pytest
from pydantic import TypeAdapter

from ruleqa import Table
from ruleqa.positions import check_move, setup_checklist
from ruleqa.web.shapes import MoveVerdict

PAIR = "Can I take two rubies if there are three left?"


def test_ask_takes_a_batch_line_and_returns_its_result(client, referee):
    line = {"question": "and with five left?", "history": [PAIR], "modules": "orient", "edition": "2017"}
    result = client.post("/api/ask", json={**line, "id": ["a", 1], "expect": "no"}).json()
    ruling = referee.ask(line["question"], Table.of(None, "orient", 2017), [PAIR])
    assert result == {"id": ["a", 1], **ruling.to_dict()}
    assert "id" not in client.post("/api/ask", json=line).json()


def test_dispute_and_verify_are_the_referees(client, referee):
    situation, claims = "Omar ends his turn with 9 gems and 2 gold.", ["Omar: Gold doesn't count."]
    settled = client.post("/api/dispute", json={"situation": situation, "claims": claims})
    assert settled.json() == referee.dispute(situation, claims).to_dict()
    verified = client.post("/api/verify", json={"question": PAIR, "answer": "Yes."})
    assert verified.json() == referee.verify(PAIR, "Yes.").to_dict()


def test_check_gives_the_engines_verdict_in_the_described_shape(client):
    position = {"display": ["4K"], "tokens": {"black": 2}, "bonuses": {"black": 1}}
    reply = client.post("/api/check", json={"position": position, "move": "buy 4K"})
    assert reply.json() == check_move(position, "buy 4K", Table())
    adapter = TypeAdapter(MoveVerdict)
    assert adapter.dump_python(adapter.validate_json(reply.content)) == reply.json()
    assert reply.json()["verdict"] == "illegal"


def test_the_servers_settings_are_defaults_that_no_request_changes(serve):
    table = Table.of(3, "cities")
    client = serve(table)
    said = client.post("/api/table", json={"history": ["we have the 2017 edition"], "players": 2}).json()
    assert (said["players"], said["modules"], said["edition"]) == (2, ["cities"], 2017)
    assert client.get("/api/setup?modules=").json()["steps"] == setup_checklist(Table.of(3))
    assert client.get("/api/setup").json() == {"table": str(table), "steps": setup_checklist(table)}
    assert client.post("/api/table", json={}).json()["table"] == str(table)


def test_rules_are_listed_and_searched(client):
    everything = client.get("/api/rules").json()
    assert [rule["id"] for rule in everything["rules"]] == [f"R{number}" for number in range(1, 44)]
    found = client.get("/api/rules", params={"q": "reserve gold"}).json()["passages"]
    assert "R10" in {passage["id"] for passage in found}
    assert len(found) < len(everything["passages"]) / 2


@pytest.mark.parametrize(
    ("route", "line", "message"),
    [
        ("ask", {}, 'needs "question"'),
        ("ask", {"question": " "}, "question is empty"),
        ("ask", {"question": 7}, "question must be text"),
        ("ask", {"question": "a" * 2001}, "the limit is 2,000"),
        ("ask", {"question": PAIR, "players": 7}, "2 to 4 players"),
        ("ask", {"question": PAIR, "modules": ["castles"]}, "Unknown module"),
        ("ask", {"question": PAIR, "history": "earlier"}, "list of texts"),
        ("dispute", {"situation": "A row.", "claims": []}, "at least one claim"),
        ("check", {"position": [], "move": "pass"}, "position must be an object"),
        ("check", {"position": {}, "move": "dance"}, "dance"),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_id(client, route, line, message):
    reply = client.post(f"/api/{route}", json={**line, "id": "x"})
    assert (reply.status_code, reply.json()["id"]) == (400, "x")
    assert message in reply.json()["error"]


def test_a_body_that_is_no_json_object_is_refused(client):
    for body in (b"", b"{", b"[]", b"\xff", b"[" * 100_000, b'{"id": NaN, "question": "Why?"}'):
        reply = client.post("/api/ask", content=body)
        assert (reply.status_code, list(reply.json())) == (400, ["error"]), body[:20]


def test_json_is_read_whatever_its_content_type(client):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert client.post("/api/table", content='{"players": 4}', headers=form).json()["players"] == 4


def test_half_an_emoji_is_echoed(client):
    reply = client.post("/api/table", content=json.dumps({"id": "\ud83d"}))
    assert reply.json()["id"] == "\ud83d"


def test_a_failure_keeps_its_details_off_the_page(client, referee, monkeypatch):
    def fail(*arguments):
        raise RuntimeError("a private path")

    monkeypatch.setattr(referee, "ask", fail)
    reply = client.post("/api/ask", json={"question": PAIR})
    assert reply.status_code == 500
    assert "private" not in reply.json()["error"]


def test_the_openapi_description_is_typed(client):
    described = client.get("/openapi.json").json()
    routes = ("ask", "dispute", "verify", "check", "table", "setup", "rules")
    assert set(described["paths"]) == {f"/api/{route}" for route in routes}
    schemas = described["components"]["schemas"]
    assert "depends" in schemas["Ruling"]["properties"]["status"]["enum"]
    assert "trading_posts" in json.dumps(schemas["AskLine"]["properties"]["modules"])
