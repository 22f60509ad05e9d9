import asyncio
import re
import sys

import httpx
import pytest
import segno
import uvicorn

from ruleqa.cli import app, serve_command
from ruleqa.web import network


def run_serve(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["ruleqa", "serve", *arguments])
    monkeypatch.delenv("RULEQA_DEBUG", raising=False)
    with pytest.raises(SystemExit) as stopped:
        app.main()
    return stopped.value.code


@pytest.fixture
def started(monkeypatch, referee):
    """What the command asked for. It gets loopback whatever it asks, and its server is not run."""
    asked, listen = {}, network.listen

    def on_loopback(host, port):
        asked["host"] = host
        return listen(network.LOOPBACK, port)

    monkeypatch.setattr(network, "listen", on_loopback)
    monkeypatch.setattr(network, "room_addresses", lambda: [network.LOOPBACK])
    monkeypatch.setattr(serve_command, "referee", lambda llm: referee)
    monkeypatch.setattr(uvicorn.Server, "run", lambda server, sockets: asked.update(app=server.config.app))
    return asked


def reply_of(application, url):
    async def get():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(application)) as client:
            return await client.get(url)

    return asyncio.run(get())


def test_it_listens_on_loopback_with_the_flags_as_defaults(monkeypatch, capsys, started):
    assert run_serve(monkeypatch, "--port", "0", "--players", "3", "--with", "orient") == 0
    link = re.search(r"http://\S+", capsys.readouterr().out)[0]
    assert started["host"] == "127.0.0.1"
    assert reply_of(started["app"], f"{link}api/setup").json()["table"] == "3 players, orient, 2025 edition"


def test_lan_prints_a_new_token_each_time_and_its_qr_code(monkeypatch, capsys, started):
    links = []
    for _ in range(2):
        assert run_serve(monkeypatch, "--port", "0", "--lan") == 0
        out = capsys.readouterr().out
        links.append(re.search(r"http://\S+\?token=(\S{22,})", out))
    old, new = links
    assert started["host"] == "0.0.0.0"
    assert reply_of(started["app"], new[0]).status_code == 303
    assert reply_of(started["app"], old[0]).status_code == 401

    drawn = out[: out.index("The referee")].splitlines()
    dark = [[int(cell not in light) for cell in line] for line in drawn for light in ("█▀", "█▄")]
    assert dark[:-1] == [list(row) for row in segno.make_qr(new[0], error="l").matrix_iter(border=3)]


def test_a_busy_port_gets_one_clear_line(monkeypatch, capsys):
    with network.listen(network.LOOPBACK, 0) as busy:
        port = busy.getsockname()[1]
        assert run_serve(monkeypatch, "--port", str(port)) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert f"Port {port} is in use" in err


def test_the_likeliest_address_comes_first():
    found = ["127.0.1.1", "169.254.3.3", "172.17.0.1", "10.8.0.2", "192.168.1.20", "10.8.0.2"]
    assert network.likeliest_first(found) == ["192.168.1.20", "10.8.0.2", "172.17.0.1", "169.254.3.3"]


def test_lan_without_a_network_says_so(monkeypatch, capsys):
    monkeypatch.setattr(network, "_own_addresses", lambda: ["127.0.0.1"])
    assert run_serve(monkeypatch, "--lan") == 1
    assert "on no network" in capsys.readouterr().err
