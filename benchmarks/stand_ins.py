"""The two programs that benchmarks.speed times and that ruleqa has no command for."""

import json
import sys
from dataclasses import replace
from pathlib import Path


def plain_rag(batch: str) -> None:
    """The baseline, answering each line of a batch file."""
    from ruleqa.evaluation.plain_rag import PlainRag

    rag = PlainRag()
    for line in Path(batch).read_text("utf-8").splitlines():
        print(json.dumps(rag.ask(json.loads(line)["question"]).to_dict()), flush=True)


def tenfold() -> None:
    """The command line, with nine more passages for each: its words in another order, so none is equal."""
    from random import Random

    from ruleqa.cli.app import main
    from ruleqa.corpus import load_corpus

    passages, random = load_corpus().passages, Random(0)  # Every later load gives this same corpus.
    for passage in list(passages.values()):
        words = passage.text.split()
        for copy in range(9):
            id = f"{passage.id}-{copy}"
            passages[id] = replace(passage, id=id, text=" ".join(random.sample(words, len(words))))
    main()


if __name__ == "__main__":
    if sys.argv.pop(1) == "plain-rag":
        plain_rag(sys.argv[1])
    else:
        tenfold()
