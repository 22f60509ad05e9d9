"""Packs examples end to end into rows. Every batch then has one shape and almost no padding."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import torch

from ruleqa.reading.pieces import Layout

ROW = 112
UNLABELLED = -100
_MOST_MISFITS = 6
Batch = dict[str, torch.Tensor]


@dataclass(frozen=True)
class Example:
    """`label` is a class, or, counting down from -1, a passage."""

    layout: Layout
    label: int
    roles: list[int]


def packed(examples: Iterable[Example], rows: int) -> Batch:
    """Takes examples until the rows are full. `owner` says whose each piece is; padding is nobody's."""
    blanks = {"ids": 0, "context": 0, "places": 0, "roles": UNLABELLED, "owner": -1}
    grid = {name: np.full((rows, ROW), blank) for name, blank in blanks.items()}
    used, labels, misfits = np.zeros(rows, int), list[int](), 0
    for example in examples:
        length = len(example.roles)
        fitting = np.flatnonzero(used + length <= ROW)
        if not len(fitting):
            misfits += 1
            if misfits > _MOST_MISFITS and used.all():
                break
            continue
        row = fitting[0]
        values = (example.layout.ids, example.layout.context, np.arange(length), example.roles, len(labels))
        for cells, value in zip(grid.values(), values, strict=True):
            cells[row, used[row] : used[row] + length] = value
        used[row] += length
        labels.append(example.label)
    return {name: torch.from_numpy(cells) for name, cells in grid.items()} | {"label": torch.tensor(labels)}
