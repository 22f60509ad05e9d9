"""Gets a reply from the model within a deadline, or a Failure that says why not."""

import math
import os
import re
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future

from langchain_core.language_models import BaseChatModel
from langchain_core.prompt_values import PromptValue
from langchain_core.prompts import ChatPromptTemplate
from langsmith import tracing_context

from ruleqa.engine.table import BadInput
from ruleqa.llm.failures import Failure, failure_of, malformed
from ruleqa.llm.providers import open_chat, provider_and_name

REST_SECONDS = 60.0
_TIMEOUT_SECONDS = 30.0
_LONGEST_TIMEOUT = 3600
_RETRY_WAITS = (0.5, 1.0)
_MOST_FAILURES_RUNNING = 2
_MOST_CHARACTERS = 4000
_KEY_NAME = re.compile(r"_(?:API_KEY|TOKEN)$")
# Shorter ones are stand-ins for local servers, such as "none", and hiding them would garble the prose.
_SHORTEST_KEY = 8
_THINKING = re.compile(r"<think>.*?(?:</think>|$)", re.DOTALL)


class Model:
    """Safe to share between threads. After a failure that will recur, it rests instead of stalling."""

    def __init__(self, spec: str) -> None:
        self._provider, self._name = provider_and_name(spec)
        self.label = f"{self._provider}:{self._name}"
        self._timeout = _timeout()
        self._chat: BaseChatModel | None = None
        self._lock = threading.Lock()
        self._failures_running = 0
        self._rest: tuple[float, str] | None = None  # Since when, and why.

    def reply(self, prompt: ChatPromptTemplate, variables: Mapping[str, str]) -> str:
        """One line of printable text with no key in it."""
        if (rest := self._rest) and time.monotonic() - rest[0] < REST_SECONDS:
            raise Failure(rest[1])
        try:
            text = self._with_retries(prompt.format_prompt(**variables))
        except Failure as failure:
            self._failures_running += 1
            if failure.lasting or self._failures_running >= _MOST_FAILURES_RUNNING:
                self._rest = time.monotonic(), str(failure)
            raise
        self._failures_running = 0
        return _cleaned(text)

    def _with_retries(self, messages: PromptValue) -> str:
        chat, waits = self._opened(), list(_RETRY_WAITS)
        deadline = time.monotonic() + self._timeout
        while True:
            try:
                if self._provider == "huggingface":
                    return self._in_process(chat, messages)
                return _by_deadline(chat, messages, deadline)
            except Exception as error:
                failure = failure_of(error, self._timeout)
            if not (failure.passing and waits and time.monotonic() + waits[0] < deadline):
                raise failure
            time.sleep(waits.pop(0))

    def _opened(self) -> BaseChatModel:
        """Outside the deadline, since a first use may download the model."""
        with self._lock:
            try:
                self._chat = self._chat or open_chat(self._provider, self._name, self._timeout)
            except Failure:
                raise
            except Exception as error:
                raise Failure(f"could not be set up ({type(error).__name__})", lasting=True) from None
            return self._chat

    def _in_process(self, chat: BaseChatModel, messages: PromptValue) -> str:
        """Generation stops by itself at the time limit, and a pipeline serves one caller at a time."""
        with self._lock:
            start = time.monotonic()
            text = _invoke(chat, messages)
        if time.monotonic() - start >= self._timeout:
            raise TimeoutError
        return text


def _by_deadline(chat: BaseChatModel, messages: PromptValue, deadline: float) -> str:
    """A client's time-out is for each read, so a server that trickles would never trip it."""
    result: Future[str] = Future()

    def call() -> None:
        try:
            result.set_result(_invoke(chat, messages))
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=call, daemon=True).start()
    return result.result(deadline - time.monotonic())


def _invoke(chat: BaseChatModel, messages: PromptValue) -> str:
    # An inherited LANGSMITH_TRACING would send the question to a second service.
    with tracing_context(enabled=False):
        return str(chat.invoke(messages).text)


def _cleaned(reply: str) -> str:
    text = "".join(c for c in " ".join(_THINKING.sub("", reply).split()) if c.isprintable())
    for name, key in os.environ.items():
        if _KEY_NAME.search(name) and len(key.strip()) >= _SHORTEST_KEY:
            text = re.sub(re.escape(key.strip()), "(key hidden)", text, flags=re.IGNORECASE)
    if not text:
        raise Failure("sent an empty reply")
    if len(text) > _MOST_CHARACTERS:
        raise malformed("far too long")
    return text


def _timeout() -> float:
    try:
        seconds = float(os.environ.get("RULEQA_LLM_TIMEOUT") or _TIMEOUT_SECONDS)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= _LONGEST_TIMEOUT:
        raise BadInput(
            f"RULEQA_LLM_TIMEOUT must be a number of seconds, above 0 and up to {_LONGEST_TIMEOUT}."
        )
    return seconds
