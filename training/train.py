"""Rebuilds the reader from training/phrasings/: `python -m training.train`."""

import time
from pathlib import Path
from random import Random
from typing import Annotated, Any

import torch
import typer
from sentence_transformers import SentenceTransformer
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional
from torch.utils.data import DataLoader

from ruleqa.corpus import load_corpus
from ruleqa.corpus.matters import load_matters
from ruleqa.reading.roles import ROLES
from ruleqa.reading.weights import FOLDER, Card
from training.examples import Examples, classes
from training.export import save_model
from training.network import Network, role_loss
from training.packing import Batch, packed
from training.phrasings import load_phrasings

BASE = "sentence-transformers/all-MiniLM-L12-v2"
_SHARPNESS = 20  # Cosines are too flat for a softmax as they are.


def train(
    out: Path = FOLDER,
    base: str = BASE,
    start: Annotated[Path | None, typer.Option(help="A saved model to go on from.")] = None,
    favour: Annotated[
        list[Path] | None, typer.Option(help="A phrasing file to draw from more often. Can be repeated.")
    ] = None,
    frozen: Annotated[int, typer.Option(help="Lowest layers to leave as they are, to save time.")] = 0,
    steps: int = 2200,
    rows: Annotated[int, typer.Option(help="Rows in each step. About five examples fit in one.")] = 256,
    rate: float = 4e-4,
    head_rate: float = 2e-3,
    dropout: float = 0.1,
    adversary: Annotated[
        float, typer.Option(help="How far words are moved to mislead. 0 is twice as fast.")
    ] = 0.08,
    seed: int = 1,
    bfloat: Annotated[
        bool, typer.Option(help="Faster on a GPU or a recent CPU, slower on an old one.")
    ] = True,
    workers: int = 0,
    hold_out: Annotated[int, typer.Option(help="Phrasings to leave out, and report the accuracy on.")] = 0,
) -> None:
    torch.manual_seed(seed)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    encoder = SentenceTransformer(base, device=device)
    tokenizer = Tokenizer.from_str(encoder.tokenizer.backend_tokenizer.to_str())
    phrasings = load_phrasings()
    Random(0).shuffle(phrasings)
    examples = Examples(phrasings[hold_out:], tokenizer, steps, rows, seed, load_phrasings(favour or ()))
    network = Network(encoder, dropout).to(device).train()
    if start:
        network.resume(start)
    if frozen:
        network.encoder.embeddings.requires_grad_(False)
        network.encoder.encoder.layer[:frozen].requires_grad_(False)
    targets = _passage_targets().to(device)
    # Each step encodes a few passages afresh, and reuses the last vectors of the rest.
    with torch.no_grad():
        passages = network(_moved(packed(examples.passages, len(examples.passages)), device))[0]
    heads = [weight for name, weight in network.named_parameters() if not name.startswith("encoder.")]
    groups: list[dict[str, Any]] = [
        {"params": list(network.encoder.parameters())},
        {"params": heads, "lr": head_rate},
    ]
    optimizer = torch.optim.AdamW(groups, rate, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min(step * 20, steps - step) / steps)
    started = time.monotonic()
    for step, batch in enumerate(DataLoader(examples, batch_size=None, num_workers=workers)):
        fresh = int((batch["label"] < 0).sum())
        batch = _moved(batch, device)
        labels = batch["label"][fresh:]
        optimizer.zero_grad()
        nudge = torch.zeros(*batch["ids"].shape, passages.shape[1], device=device)
        nudge.requires_grad_(adversary > 0)
        for _ in range(2 if adversary else 1):
            with torch.autocast(device, torch.bfloat16, enabled=bfloat):
                vectors, scores, roles = network(batch, nudge)
            passages = passages.detach().index_copy(0, -1 - batch["label"][:fresh], vectors[:fresh])
            loss = functional.cross_entropy(scores[fresh:], labels, label_smoothing=0.01)
            loss += 0.5 * role_loss(roles, batch["roles"]) / len(labels)
            loss += 0.5 * functional.cross_entropy(vectors[fresh:] @ passages.T * _SHARPNESS, targets[labels])
            loss.backward()  # type: ignore[no-untyped-call]
            if nudge.grad is not None:
                # The second pass has every word moved the way that misleads most, like an unseen synonym.
                nudge = adversary * functional.normalize(nudge.grad, dim=-1)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
        optimizer.step()
        schedule.step()
        if step % max(1, steps // 20) == 0:
            print(
                f"step {step}: loss {loss.item():.3f} on {len(labels)}, {time.monotonic() - started:.0f} s",
                flush=True,
            )
    if hold_out:
        held = _moved(packed(map(examples.example, phrasings[:hold_out]), hold_out // 3), device)
        with torch.no_grad():
            right = network.eval()(held)[1].argmax(-1) == held["label"]
        print(f"matter and stance right on {right.float().mean():.1%} of {len(right)} held-out phrasings")
    pairs = [list(pair) for pair in classes()]
    card = Card(
        "", network.encoder.config.to_diff_dict(), pairs, list(ROLES), examples.known, examples.common
    )
    save_model(out, network.weights(), tokenizer, card)


def _moved(tensors: Batch, device: str) -> Batch:
    return {name: tensor.to(device, non_blocking=True) for name, tensor in tensors.items()}


def _passage_targets() -> Tensor:
    """For each class, how its weight is spread over the passages: most on the deciding one."""
    passages = load_corpus().passages
    ids = list(passages)
    targets = torch.zeros(len(classes()), len(ids))
    for row, (name, _) in enumerate(classes()):
        for case in load_matters()[name].cases:
            for rank, cited in enumerate(case.cite):
                targets[row, ids.index(cited)] += 0.4 if rank else 1
                targets[row, ids.index(passages[cited].rule or cited)] += 0.15
    return functional.normalize(targets, p=1, dim=1)


if __name__ == "__main__":
    typer.run(train)
