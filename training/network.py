"""A sentence-transformers encoder with two heads: the matter and stance, and each word's role."""

from typing import Any, cast

import torch
from sentence_transformers import SentenceTransformer
from torch import Tensor, nn
from torch.nn import functional

from ruleqa.corpus.matters import load_matters
from ruleqa.reading.roles import CLAIM_ROLES, ROLES, STANCES
from ruleqa.reading.weights import Floats
from training.examples import classes
from training.packing import UNLABELLED, Batch


class Network(nn.Module):
    def __init__(self, base: SentenceTransformer, dropout: float) -> None:
        super().__init__()
        self.encoder = cast(Any, base.transformers_model)
        self.encoder.pooler = None
        # Frozen, the words never met in training keep their places among those that were.
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        for module in self.encoder.modules():
            if isinstance(module, nn.Dropout):
                module.p = dropout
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

    def class_weights(self) -> Tensor:
        return self.parts @ self.shared + self.own

    def forward(self, batch: Batch, nudge: Tensor | float = 0.0) -> tuple[Tensor, Tensor, Tensor]:
        """Each message's vector and class scores, and each piece's role scores. `nudge` moves the words."""
        owner = batch["owner"]
        states = self.encoder(
            inputs_embeds=self.encoder.embeddings.word_embeddings(batch["ids"]) + nudge,
            token_type_ids=batch["context"],
            position_ids=batch["places"],
            attention_mask=(owner[:, :, None] == owner[:, None, :]).unsqueeze(1),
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


def role_loss(scores: Tensor, roles: Tensor) -> Tensor:
    """Summed over words. A role just past the last one means "any role but a claim"."""
    odds = scores.log_softmax(-1)
    no_claim = odds[..., : -len(CLAIM_ROLES)].logsumexp(-1, keepdim=True)
    odds = torch.cat([odds, no_claim], -1).flatten(0, 1)
    return functional.nll_loss(odds, roles.flatten(), ignore_index=UNLABELLED, reduction="sum")
