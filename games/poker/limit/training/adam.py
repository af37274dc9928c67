"""The Adam optimiser (Kingma and Ba, 2015)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_BETA1, _BETA2 = 0.9, 0.999


def descend(weights: NDArray[Any], moments: NDArray[Any], gradient: NDArray[Any], step: int, rate: float) -> None:
    """Takes one step against the gradient, changing the weights and their two moments in place. Steps count from 1."""
    moments[0] += (1 - _BETA1) * (gradient - moments[0])
    moments[1] += (1 - _BETA2) * (gradient * gradient - moments[1])
    weights -= rate * (1 - _BETA2**step) ** 0.5 / (1 - _BETA1**step) * moments[0] / (np.sqrt(moments[1]) + 1e-8)
