"""The index as a cache. The model and the store are real, and a short corpus keeps each rebuild quick."""

import gc
import shutil
from dataclasses import replace

import chromadb
import pytest

from ruleqa import Table
from ruleqa.corpus import load_corpus
from ruleqa.reading.encoder import Encoder
from ruleqa.retrieval import embedding
from ruleqa.retrieval.index import HomeError, Index

CORPUS = replace(load_corpus(), passages={rule.id: rule for rule in load_corpus().rules[:6]})


@pytest.fixture(scope="module")
def finds():
    """Whether an index finds a passage by its own text."""
    encoder = Encoder()

    def check(index, passage=CORPUS.passages["R3"]):
        vector = encoder.encode(encoder.words(passage.text)).vector
        id, cosine = index.nearest(vector, Table(), 1)[0]
        return id == passage.id and cosine > 0.99

    return check


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULEQA_HOME", str(tmp_path_factory.mktemp("built")))
        return Index(CORPUS, "model").folder


@pytest.fixture
def published(built, tmp_path, monkeypatch):
    """A good store, in a home of this test's own."""
    monkeypatch.setenv("RULEQA_HOME", str(tmp_path))
    return shutil.copytree(built, tmp_path / "index" / built.name)


@pytest.fixture
def no_rebuild(published, monkeypatch):
    monkeypatch.setattr(embedding, "embed", lambda *_: pytest.fail("The index was rebuilt."))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def truncate(folder):
    database = folder / "chroma.sqlite3"
    database.write_bytes(database.read_bytes()[:5000])


def lose_the_vectors(folder):
    shutil.rmtree(next(path for path in folder.iterdir() if path.is_dir()))


def become_a_file(folder):
    shutil.rmtree(folder)
    folder.touch()


def test_a_good_store_is_used_and_left_as_it_was(published, no_rebuild, finds, capsys):
    before = contents(published)
    assert finds(Index(CORPUS, "model"))
    assert contents(published) == before
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("damage", [truncate, lose_the_vectors, become_a_file])
def test_a_damaged_store_is_rebuilt_once(published, finds, damage, capsys):
    damage(published)
    assert finds(Index(CORPUS, "model")) and finds(Index(CORPUS, "model"))
    assert capsys.readouterr().err.count("Indexing") == 1


def test_a_changed_corpus_replaces_the_store_but_not_under_a_reader(published, finds):
    reader = Index(CORPUS, "model")
    reworded = replace(CORPUS.passages["R3"], text="A noble visits at the end of the turn.")
    index = Index(replace(CORPUS, passages={**CORPUS.passages, "R3": reworded}), "model")
    assert finds(index, reworded) and finds(reader)
    assert list(published.parent.iterdir()) == [index.folder] != [published]


@pytest.mark.parametrize(("chroma", "model"), [("99.0", "model"), (chromadb.__version__, "retrained")])
def test_another_chroma_or_model_replaces_the_store(published, finds, monkeypatch, chroma, model):
    monkeypatch.setattr(chromadb, "__version__", chroma)
    index = Index(CORPUS, model)
    assert finds(index)
    assert list(published.parent.iterdir()) == [index.folder] != [published]


def test_only_our_own_folders_are_cleared_away(published, tmp_path):
    theirs = [tmp_path / "index" / "recipes", tmp_path / "in-use" / "drafts"]
    abandoned = tmp_path / "in-use" / ("a" * 32)
    for folder in (*theirs, abandoned):
        folder.mkdir(parents=True)
    Index(CORPUS, "model", rebuild=True)
    gc.collect()
    assert all(folder.is_dir() for folder in theirs)
    assert list(abandoned.parent.iterdir()) == theirs[1:]


def test_a_home_that_takes_no_copy_still_serves_its_store(no_rebuild, finds, tmp_path):
    (tmp_path / "in-use").touch()  # Permissions would not stop a test that runs as root.
    assert finds(Index(CORPUS, "model"))


def test_an_unwritable_home_is_refused_before_any_work(no_rebuild, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("RULEQA_HOME", str(tmp_path / "file" / "home"))
    with pytest.raises(HomeError, match="Set RULEQA_HOME"):
        Index(CORPUS, "model")
