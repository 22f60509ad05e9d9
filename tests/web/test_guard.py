"""The names below go only into headers: every request is made to the test's own server on loopback."""

from ruleqa.web.guard import MOST_BYTES

TOKEN = "the-evenings-token"


def status_as(client, host, **headers):
    return client.get("/api/setup", headers={"Host": host, **headers}).status_code


def test_only_this_computers_names_are_served(client):
    for host in ("localhost", "LOCALHOST:8000", "127.0.0.1:9", "[::1]:8000"):
        assert status_as(client, host) == 200, host
    for host in ("other.example", "localhost.other.example", "localhost:80@other.example", "192.0.2.7", ""):
        assert status_as(client, host) == 400, host


def test_the_room_may_use_an_address_but_not_a_strange_name(serve):
    client = serve(token=TOKEN)
    assert status_as(client, "192.0.2.7:8000", Authorization=f"Bearer {TOKEN}") == 200
    assert status_as(client, "other.example", Authorization=f"Bearer {TOKEN}") == 400


def test_another_sites_page_is_refused(client):
    def status(origin):
        return client.post("/api/table", json={}, headers={"Origin": origin}).status_code

    assert [status("http://other.example"), status("null")] == [403, 403]
    assert status(str(client.base_url).rstrip("/")) == 200


def test_without_the_token_nothing_is_answered(serve):
    client = serve(token=TOKEN)
    for path in ("/", "/static/main.js", "/openapi.json", "/api/rules", "/nowhere"):
        for query in ("", "?token=", f"?token={TOKEN[:-1]}", "?token=é"):
            assert client.get(path + query).status_code == 401, path + query
    wrong = client.post("/api/ask", json={"question": "Why?"}, headers={"Authorization": "Bearer other"})
    assert wrong.status_code == 401
    assert "QR code" in wrong.json()["error"]
    assert client.get(f"/api/rules?token={TOKEN}").status_code == 200


def test_the_link_trades_its_token_for_a_cookie(serve):
    client = serve(token=TOKEN)
    welcome = client.get(f"/?token={TOKEN}")
    assert (welcome.status_code, welcome.headers["location"]) == (303, "/")
    assert "HttpOnly" in welcome.headers["set-cookie"]
    assert client.get("/api/rules").status_code == 200


def test_the_body_is_capped_whether_or_not_it_states_its_length(client):
    full = b"{}".ljust(MOST_BYTES)
    assert client.post("/api/table", content=full).status_code == 200
    assert client.post("/api/table", content=full + b" ").status_code == 413
    assert client.post("/api/table", content=iter([full, b" "])).status_code == 413


def test_every_reply_has_the_security_policy(client):
    for reply in (client.get("/"), client.get("/nowhere"), client.get("/", headers={"Host": "a.example"})):
        assert "default-src 'none'" in reply.headers["content-security-policy"]
        assert "unsafe" not in reply.headers["content-security-policy"]
