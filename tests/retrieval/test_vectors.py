"""Passages are embedded by sentence-transformers, and questions by ONNX Runtime."""

import numpy as np
import pytest

from ruleqa import Table
from ruleqa.corpus import load_corpus
from ruleqa.engine.table import MODULES
from ruleqa.reading.encoder import Encoder
from ruleqa.reading.weights import FOLDER, ModelError
from ruleqa.reading.words import split_words
from ruleqa.retrieval.embedding import embed
from ruleqa.retrieval.index import Index


@pytest.fixture(scope="module")
def encoder():
    return Encoder()


def test_the_fast_encoder_agrees_with_sentence_transformers(encoder, tmp_path):
    passages = sorted((passage.text for passage in load_corpus().passages.values()), key=len)
    texts = ["gold?", "Can I buy 7W 3U with 2 rubies, café-style?", *passages[::20], passages[-1]]
    fast = np.array([encoder.encode(split_words(text)).vector for text in texts])
    # The fast one multiplies in bytes, so the two differ by rounding.
    assert (fast * embed(texts, tmp_path)).sum(1).min() > 0.998


@pytest.mark.parametrize("table", [Table(), Table.of(2, "orient", 2017), Table.of(4, MODULES)], ids=str)
def test_the_store_offers_just_the_passages_of_the_table(referee, encoder, table):
    corpus = load_corpus()
    vector = encoder.encode(encoder.words("What may I do on my turn?")).vector
    found = Index(corpus, encoder.card.fingerprint).nearest(vector, table, len(corpus.passages))
    ids, cosines = zip(*found, strict=True)
    assert set(ids) == {id for id, passage in corpus.passages.items() if passage.applies_to(table)}
    assert list(cosines) == sorted(cosines, reverse=True)


@pytest.mark.parametrize("name", ["card.json", "tokenizer.json", "weights.npz", "graph.onnx"])
@pytest.mark.parametrize("missing", [True, False])
def test_a_missing_or_cut_model_file_says_what_to_do(tmp_path, name, missing):
    for path in FOLDER.iterdir():
        if path.name != name or not missing:
            (tmp_path / path.name).write_bytes(path.read_bytes()[: 1000 if path.name == name else None])
    with pytest.raises(ModelError, match=f"{name} is missing or damaged. Install ruleqa again"):
        Encoder(tmp_path)
