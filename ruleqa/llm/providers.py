"""Opens PROVIDER:MODEL as a LangChain chat model."""

import os
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from langchain.chat_models import init_chat_model
from langchain_core.language_models import BaseChatModel

from ruleqa.engine.table import BadInput
from ruleqa.llm.failures import Failure

PROVIDERS = ("ollama", "openai", "anthropic", "huggingface")
# A reasoning model spends most of these before it answers; a model on our own CPU cannot afford to.
_MOST_TOKENS = 2048
_MOST_LOCAL_TOKENS = 120


def provider_and_name(spec: str) -> tuple[str, str]:
    """Only the first colon divides, since Ollama's names have one of their own."""
    provider, _, name = spec.partition(":")
    provider, name = provider.strip().lower(), name.strip()
    if provider not in PROVIDERS or not name:
        raise BadInput(
            f"Name the language model as PROVIDER:MODEL, such as ollama:llama3.2. "
            f"The providers are {', '.join(PROVIDERS)}."
        )
    if find_spec(f"langchain_{provider}") is None:
        raise BadInput(
            f'The {provider} extra is not installed. In a clone of ruleqa, run: pip install ".[{provider}]"'
        )
    return provider, name


def open_chat(provider: str, name: str, timeout: float) -> BaseChatModel:
    """The clients' own retries are off, so that ours are the only ones."""
    if provider == "huggingface":
        return _open_local(name, timeout)
    options: dict[str, Any] = {"timeout": timeout, "max_retries": 0, "max_tokens": _MOST_TOKENS}
    key = f"{provider.upper()}_API_KEY"
    if provider == "ollama":
        options = {"temperature": 0, "num_predict": _MOST_TOKENS, "client_kwargs": {"timeout": timeout}}
    elif provider == "openai" and (server := os.environ.get("OPENAI_BASE_URL")):
        # Compatible servers seldom have the Responses API or want a key, but the client insists on one.
        options |= {"base_url": server, "use_responses_api": False, "temperature": 0}
        options["api_key"] = os.environ.get(key, "").strip() or "none"
    elif not os.environ.get(key):
        raise Failure(f"has no key: set {key}", lasting=True)
    return _init(provider, name, options)


def _open_local(name: str, timeout: float) -> BaseChatModel:
    from huggingface_hub import try_to_load_from_cache
    from transformers.utils import logging

    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    generation = {"max_new_tokens": _MOST_LOCAL_TOKENS, "max_time": timeout, "do_sample": False}
    options = {"pipeline_kwargs": generation | {"return_full_text": False}}
    # By name, the hub is contacted even for a cached model; by folder it is not.
    with suppress(OSError, ValueError):
        if isinstance(config := try_to_load_from_cache(name, "config.json"), str):
            return _init("huggingface", str(Path(config).parent), options)
    try:
        return _init("huggingface", name, options)
    except (OSError, ValueError):
        raise Failure("could not be loaded: check its name and the network", lasting=True) from None


def _init(provider: str, name: str, options: dict[str, Any]) -> BaseChatModel:
    chat: BaseChatModel = init_chat_model(name, model_provider=provider, **options)
    return chat
