"""`ruleqa serve`: the referee on every phone at the table."""

import secrets
from typing import Annotated

import typer
from rich.text import Text

from ruleqa.cli.options import EditionOption, Llm, Players, With, table_from
from ruleqa.cli.referee_commands import referee
from ruleqa.cli.screen import plain, stdout

_QUIET_ZONE = 3


def serve(
    port: Annotated[int, typer.Option("--port", min=0, max=65535, help="0 picks a free one.")] = 8000,
    lan: Annotated[
        bool, typer.Option("--lan", help="Open it to the room's network, and show a QR code to join by.")
    ] = False,
    players: Players = None,
    modules: With = None,
    edition: EditionOption = None,
    llm: Llm = None,
) -> None:
    """Open the referee as a web page and a JSON API. The table settings are the page's defaults.

    Examples:
      ruleqa serve
      ruleqa serve --lan --players 4 --with strongholds
    """
    from ruleqa.web import network

    table = table_from(players, modules, edition)
    addresses = network.room_addresses() if lan else [network.LOOPBACK]
    token = secrets.token_urlsafe(16) if lan else None
    # The port comes first, so that a busy one is reported before the model loads.
    with network.listen(network.EVERYWHERE if lan else network.LOOPBACK, port) as listener:
        from ruleqa.web.api import create_app

        server = network.server_for(create_app(referee(llm), table, token))
        query = f"?token={token}" if token else ""
        _announce([f"http://{address}:{listener.getsockname()[1]}/{query}" for address in addresses], lan)
        server.run([listener])


def _announce(links: list[str], lan: bool) -> None:
    console = stdout()
    lines = [Text.assemble("The referee is at ", (links[0], "bold"))]
    if lan:
        lines[:0] = _qr_code(links[0], console.encoding.startswith("utf"))
        lines += [plain(f"  or, on another of this computer's networks, {link}") for link in links[1:]]
        lines.append(Text("Scan the code with a phone on the same Wi-Fi. Anyone with the link can ask."))
    else:
        lines.append(Text("Only this computer can open it. Add --lan for the phones in the room."))
    console.print(Text("\n").join([*lines, Text("Ctrl-C stops it.", "dim")]), soft_wrap=True)
    console.file.flush()


def _qr_code(link: str, blocks: bool) -> list[Text]:
    """In colours of its own, since some cameras cannot read the negative that a theme would make of it."""
    import segno

    rows = [list(row) for row in segno.make_qr(link, error="l").matrix_iter(border=_QUIET_ZONE)]
    if not blocks:
        return [
            Text.assemble(*(("  ", "on #000000") if dark else ("##", "#ffffff on #ffffff") for dark in row))
            for row in rows
        ]
    rows.append([0] * len(rows[0]))
    # The ink is the light part, which is right on the usual dark terminal even without colour.
    return [
        Text(
            "".join("█▄▀ "[top + 2 * low] for top, low in zip(upper, lower, strict=True)),
            "#ffffff on #000000",
        )
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
