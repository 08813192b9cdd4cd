"""Dropout with the lecture's masks on any machine.

Stock dropout draws its masks differently from one torch build to the next. The lecture's came from
Intel MKL's MCG31m1 generator, which is simple enough to reproduce exactly.
"""

from functools import cache

import numpy as np
import torch

_MODULUS = 2**31 - 1
_MULTIPLIER = 1132489760


@cache
def _multiplier_powers(count: int) -> np.ndarray:
    powers = np.ones(1, dtype=np.int64)
    while len(powers) < count:
        jump = pow(_MULTIPLIER, len(powers), _MODULUS)
        powers = np.concatenate([powers, powers * jump % _MODULUS])
    return powers[:count]


def _draw_32_bits() -> int:
    """One whole word from torch's generator, whose int32 draw drops the top bit."""
    state = torch.get_rng_state()
    two_words = int(torch.empty((), dtype=torch.int64).random_(-(2**63), None))
    torch.set_rng_state(state)
    torch.empty((), dtype=torch.int32).random_()
    return (two_words >> 32) & 0xFFFFFFFF


class LectureDropout(torch.nn.Module):
    def __init__(self, keep_probability: float) -> None:
        super().__init__()
        self.keep_probability = keep_probability

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        if not self.training:
            return inputs
        start = _draw_32_bits() % _MODULUS or 1
        stream = start * _multiplier_powers(inputs.numel()) % _MODULUS
        kept = torch.from_numpy(stream / _MODULUS <= self.keep_probability).reshape(inputs.shape)
        return inputs * (kept.to(inputs.dtype) / self.keep_probability)
