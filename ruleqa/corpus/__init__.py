"""The rules as citable passages, read from rules_corpus/."""

from ruleqa.corpus.collection import Corpus
from ruleqa.corpus.loading import CorpusError, load_corpus
from ruleqa.corpus.passage import SECTIONS, STANDINGS, Kind, Passage, Standing

__all__ = ["SECTIONS", "STANDINGS", "Corpus", "CorpusError", "Kind", "Passage", "Standing", "load_corpus"]
