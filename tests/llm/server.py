"""An OpenAI-compatible server on loopback that says what it is told to."""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-made-up-4f9a1c77e2b04d"
LLM = "openai:scripted"


class Handler(BaseHTTPRequestHandler):
    server: "Server"

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.prompts.append([message["content"] for message in request["messages"]])
        self.server.keys.append(self.headers["Authorization"])
        script = self.server.script
        step = script.pop(0) if len(script) > 1 else script[0]
        with suppress(ConnectionError):
            if callable(step):
                step(self)
            elif isinstance(step, int):
                # Real providers quote the key that they refuse.
                self.send(json.dumps({"error": {"message": f"Bad key: {self.server.keys[-1]}"}}), step)
            else:
                choice = {
                    "index": 0,
                    "message": {"role": "assistant", "content": step},
                    "finish_reason": "stop",
                }
                self.send(json.dumps({"id": "1", "model": "scripted", "choices": [choice]}))

    def send(self, body: str, status: int = 200, kind: str = "application/json") -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body.encode())))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, format: str, *args: object) -> None:
        """Silent, so that whatever reaches standard error is the product's."""


# A reply, an HTTP status, or something worse.
Step = str | int | None | Callable[[Handler], None]


class Server(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.script: list[Step] = [500]
        self.prompts: list[list[str]] = []
        self.keys: list[str] = []
        self.stopped = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def says(self, *steps: Step) -> None:
        """One step for each request. The last one repeats."""
        self.script = list(steps)

    def stop(self) -> None:
        self.stopped.set()
        self.shutdown()
        self.server_close()


def stall(handler: Handler) -> None:
    handler.server.stopped.wait(20)


def trickle(handler: Handler) -> None:
    handler.send_response(200)
    handler.send_header("Content-Length", "400")
    handler.end_headers()
    for _ in range(400):
        if handler.server.stopped.wait(0.05):
            return
        handler.wfile.write(b" ")


def form(matter: str | None, stance: str = "affirms", aside: tuple[str, ...] = (), **facts: str) -> str:
    quotes = [{"role": role, "words": words} for role, words in facts.items()]
    return json.dumps({"matter": matter, "stance": stance, "facts": quotes, "aside": aside})
