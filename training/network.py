"""A sentence-transformers encoder with two heads: the matter and stance, and each word's role."""

from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any, cast

import torch
from sentence_transformers import SentenceTransformer
from torch import Tensor, nn
from torch.nn import functional

from ruleqa.corpus.matters import load_matters
from ruleqa.reading.roles import CLAIM_ROLES, ROLES, STANCES
from ruleqa.reading.weights import Floats, load_card, load_stored, restored
from training.examples import classes
from training.packing import UNLABELLED, Batch

_UNLIKELY = -1.0
_APART = -1e4


class Dropout(nn.Module):
    """Cuts its masks from one long roll, since drawing them afresh takes a fifth of a step on a CPU."""

    def __init__(self, share: float) -> None:
        super().__init__()
        self._share, self._roll = share, torch.empty(0)

    def forward(self, states: Tensor) -> Tensor:
        if not self.training:
            return states
        size = states.numel()
        if len(self._roll) < 2 * size:
            self._roll = functional.dropout(states.new_ones(2 * size, dtype=torch.bfloat16), self._share)
        start = int(torch.randint(size, ()))
        return states * self._roll[start : start + size].view_as(states)


class Network(nn.Module):
    def __init__(self, base: SentenceTransformer, dropout: float) -> None:
        super().__init__()
        self.encoder = cast(Any, base.transformers_model)
        self.encoder.pooler = None
        # Frozen, the words never met in training keep their places among those that were.
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        # On a CPU the fused attention's backward pass takes longer than all the rest.
        self.encoder.set_attn_implementation("eager")
        dropping = Dropout(dropout)
        for name, module in list(self.encoder.named_modules()):
            if name.endswith("attention.self"):
                module.dropout.p = 0
            elif name.endswith(("output", "embeddings")) and hasattr(module, "dropout"):
                module.dropout = dropping
        width, matters = self.encoder.config.hidden_size, load_matters()
        # A class's weights are a sum of shared parts: its matter, its stance and its literal answer.
        # So "is it forbidden" is learned once for all matters, not once for each.
        names = [*matters, *STANCES, "yes", "no"]
        parts = torch.zeros(len(classes()), len(names))
        for row, (name, stance) in enumerate(classes()):
            parts[row, [names.index(name), names.index(stance)]] = 1
            if matters[name].constant and stance in ("affirms", "denies"):
                parts[
                    row, names.index("yes" if (stance == "affirms") == matters[name].usual.holds else "no")
                ] = 1
        self.parts = nn.Buffer(parts)
        meanings = base.encode([f"{matter.about}. {matter.usual.say}" for matter in matters.values()])
        shared = torch.zeros(len(names), width)
        shared[: len(matters)] = 2 * torch.tensor(meanings - meanings.mean(0))
        self.shared = nn.Parameter(shared)
        self.own = nn.Parameter(torch.zeros(len(parts), width))
        self.bias = nn.Parameter(torch.zeros(len(parts)))
        self.roles = nn.Linear(width, len(ROLES))

    @torch.no_grad()
    def resume(self, folder: Path) -> None:
        """Takes over a saved model. Classes and roles are matched by name, so new ones start afresh."""
        card, stored = load_card(folder), load_stored(folder)
        self.encoder.load_state_dict(
            {name: torch.tensor(array) for name, array in restored(stored, "encoder.").items()}
            # The frozen words are exact in the base model, and rounded in the saved one.
            | {"embeddings.word_embeddings.weight": self.encoder.embeddings.word_embeddings.weight}
        )
        heads = {name: self.bias.new_tensor(array) for name, array in restored(stored, "heads.").items()}
        now, then = _in_both(ROLES, card.roles)
        self.roles.bias.fill_(_UNLIKELY)
        self.roles.weight[now], self.roles.bias[now] = heads["roles.weight"][then], heads["roles.bias"][then]
        now, then = _in_both(classes(), [tuple(pair) for pair in card.classes])
        # Only the sums of the shared parts were saved, so the parts are fitted to them again.
        saved, parts = heads["classes.weight"][then], self.parts[now]
        self.shared.add_(torch.linalg.pinv(parts) @ (saved - parts @ self.shared))
        self.own[now], self.bias[now] = saved - parts @ self.shared, heads["classes.bias"][then]

    def class_weights(self) -> Tensor:
        return self.parts @ self.shared + self.own

    def forward(self, batch: Batch, nudge: Tensor | float = 0.0) -> tuple[Tensor, Tensor, Tensor]:
        """Each message's vector and class scores, and each piece's role scores. `nudge` moves the words."""
        owner = batch["owner"]
        states = self.encoder(
            inputs_embeds=self.encoder.embeddings.word_embeddings(batch["ids"]) + nudge,
            token_type_ids=batch["context"],
            position_ids=batch["places"],
            attention_mask=_APART * (owner[:, :, None] != owner[:, None, :]).unsqueeze(1).bfloat16(),
        ).last_hidden_state.float()
        # Sizes vary from here on, and on a CPU each new size in bfloat16 costs more than it saves.
        with torch.autocast(states.device.type, enabled=False):
            slots = torch.where(batch["context"] == 0, owner + 1, 0).flatten()
            pieces = functional.pad(states.flatten(0, 1), (0, 1), value=1)
            sums = pieces.new_zeros(len(batch["label"]) + 1, pieces.shape[1]).index_add(0, slots, pieces)[1:]
            mean = sums[:, :-1] / sums[:, -1:]
            scores = functional.dropout(mean, 0.1, self.training) @ self.class_weights().T + self.bias
            return functional.normalize(mean, dim=-1), scores, self.roles(states)

    def weights(self) -> dict[str, Floats]:
        tensors = {f"encoder.{name}": tensor for name, tensor in self.encoder.named_parameters()}
        tensors |= {"heads.classes.weight": self.class_weights(), "heads.classes.bias": self.bias}
        tensors |= {"heads.roles.weight": self.roles.weight, "heads.roles.bias": self.roles.bias}
        return {name: tensor.detach().float().cpu().numpy() for name, tensor in tensors.items()}


def _in_both(names: Sequence[Hashable], others: Sequence[Hashable]) -> tuple[list[int], list[int]]:
    """Where the names that both lists hold stand in each."""
    places = {name: at for at, name in enumerate(others)}
    kept = [at for at, name in enumerate(names) if name in places]
    return kept, [places[names[at]] for at in kept]


def role_loss(scores: Tensor, roles: Tensor) -> Tensor:
    """Summed over words. A role just past the last one means "any role but a claim"."""
    odds = scores.log_softmax(-1)
    no_claim = odds[..., : -len(CLAIM_ROLES)].logsumexp(-1, keepdim=True)
    odds = torch.cat([odds, no_claim], -1).flatten(0, 1)
    return functional.nll_loss(odds, roles.flatten(), ignore_index=UNLABELLED, reduction="sum")
