"""Retrieval-augmented generation as the tutorials wire it, on our corpus: the baseline to beat."""

import re
import uuid
from typing import Any

from ruleqa.corpus import load_corpus
from ruleqa.ruling import Answer, Ruling

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
GENERATOR = "google/flan-t5-base"
TOP = 3

# The prompt of LangChain's question-answering tutorials.
_PROMPT = (
    "Use the following pieces of context to answer the question at the end. If you don't know the answer, "
    "just say that you don't know, don't try to make up an answer.\n\n{context}\n\n"
    "Question: {question}\nHelpful Answer:"
)
_NUMBER_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


class PlainRag:
    """Stock MiniLM, an in-memory Chroma collection, the top three passages and flan-t5-base.

    The first use downloads the two models, about 1 GB.
    """

    def __init__(self) -> None:
        import chromadb
        from chromadb.config import Settings
        from sentence_transformers import SentenceTransformer
        from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
        from transformers.utils import logging

        logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        self._embedder = _cached_first(SentenceTransformer, EMBEDDER)
        self._tokenizer = _cached_first(AutoTokenizer.from_pretrained, GENERATOR)
        self._generator = _cached_first(AutoModelForSeq2SeqLM.from_pretrained, GENERATOR)
        self._passages = load_corpus().passages
        client = chromadb.EphemeralClient(Settings(anonymized_telemetry=False))
        # In-memory clients of one process share their collections.
        self._store = client.create_collection(f"plain-rag-{uuid.uuid4().hex}", embedding_function=None)
        texts = [passage.text for passage in self._passages.values()]
        self._store.add(ids=list(self._passages), embeddings=self._embedder.encode(texts))

    def ask(self, question: str) -> Ruling:
        found = self._store.query(self._embedder.encode([question]), n_results=5)["ids"][0]
        context = "\n\n".join(self._passages[id].text for id in found[:TOP])
        tokens = self._tokenizer(_PROMPT.format(context=context, question=question), return_tensors="pt")
        output = self._generator.generate(**tokens, max_new_tokens=64)
        return read_generated(self._tokenizer.decode(output[0], skip_special_tokens=True), found)


def read_generated(text: str, retrieved: list[str]) -> Ruling:
    """Free text as a ruling: an opening yes or no, or else the number in a short reply."""
    words = re.findall(r"[a-z']+|\d+", text.lower())
    if not words or re.search(r"\b(don't|do not) know|unanswerable", text.lower()):
        return Ruling("unsure", None, text, retrieved=retrieved)
    numbers = [int(w) if w.isdigit() else _NUMBER_WORDS.index(w) for w in words if _is_number(w)]
    answer: Answer = None
    if words[0] in ("yes", "no"):
        answer = "yes" if words[0] == "yes" else "no"
    elif len(numbers) == 1 and len(words) <= 5:
        answer = numbers[0]
    return Ruling("answered", answer, text, retrieved=retrieved)


def _is_number(word: str) -> bool:
    return word.isdigit() or word in _NUMBER_WORDS


def _cached_first(load: Any, name: str) -> Any:
    # Otherwise the hub is contacted at every start, which would count against this baseline's speed.
    try:
        return load(name, local_files_only=True)
    except (OSError, ValueError):
        return load(name)
