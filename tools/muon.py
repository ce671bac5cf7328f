"""The Muon optimiser (Jordan et al., 2024), for the hidden layers' filters.

torch's own takes only matrices, and works in bfloat16, which most processors lack.
"""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

_MOMENTUM = 0.95
_NEWTON_SCHULZ, _ROUNDS = (3.4445, -4.775, 2.0315), 5
_ADAM_RMS = 0.2  # steps are made as large as AdamW's, so that one rate serves both


def orthogonalised(matrix: Tensor) -> Tensor:
    """The matrix with every singular value brought near 1."""
    a, b, c = _NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(_ROUNDS):
        gram = matrix @ matrix.T
        matrix = a * matrix + (b * gram + c * gram @ gram) @ matrix
    return matrix


class Muon(torch.optim.Optimizer):
    def __init__(self, filters: Iterable[nn.Parameter], weight_decay: float) -> None:
        super().__init__(filters, {"lr": 0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for weight in (one for one in group["params"] if one.requires_grad):
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
                momentum.lerp_(weight.grad, 1 - _MOMENTUM)
                change = orthogonalised(weight.grad.lerp(momentum, _MOMENTUM).flatten(1))
                size = group["lr"] * _ADAM_RMS * max(change.shape) ** 0.5
                weight.mul_(1 - group["lr"] * group["weight_decay"])
                weight.sub_(change.reshape(weight.shape), alpha=size)
