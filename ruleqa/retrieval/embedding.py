"""Embeds passages with sentence-transformers. Only building the index needs this, and so torch."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ruleqa.reading.weights import FOLDER, Floats, load_card, load_stored, restored
from ruleqa.reading.words import split_words

_BATCH = 16


def embed(
    texts: Sequence[str], scratch: Path, advance: Callable[[int], object] = int, folder: Path = FOLDER
) -> Floats:
    """Unit vectors from the trained encoder. `advance` is told how many texts each batch held."""
    import torch
    import transformers
    from sentence_transformers import SentenceTransformer

    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    weights = {
        name: torch.from_numpy(array) for name, array in restored(load_stored(folder), "encoder.").items()
    }
    bert = transformers.BertModel(transformers.BertConfig(**load_card(folder).config))
    bert.load_state_dict(weights, strict=False)  # Only the pooler, which is never used, is left out.
    # sentence-transformers loads from a folder of floats, and ours ships as small integers.
    with TemporaryDirectory(prefix="encoder-", dir=scratch, ignore_cleanup_errors=True) as unpacked:
        bert.save_pretrained(unpacked)
        tokenizer = transformers.PreTrainedTokenizerFast(  # type: ignore[no-untyped-call]
            tokenizer_file=str(folder / "tokenizer.json"), pad_token="[PAD]", model_max_length=512
        )
        tokenizer.save_pretrained(unpacked)
        model = SentenceTransformer(unpacked, device="cpu", local_files_only=True)
        spelled = [" ".join(word.text for word in split_words(text)) for text in texts]
        order = np.argsort([len(text) for text in spelled])
        vectors = np.zeros((len(texts), bert.config.hidden_size), np.float32)
        for start in range(0, len(order), _BATCH):
            chosen = order[start : start + _BATCH]
            with _one_thread():
                vectors[chosen] = model.encode([spelled[at] for at in chosen], normalize_embeddings=True)
            advance(len(chosen))
    return vectors


@contextmanager
def _one_thread() -> Iterator[None]:
    """torch's threads spin as they wait for each other, so with a core busy two are far slower than one."""
    import torch

    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
