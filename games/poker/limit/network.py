"""A small neural network in NumPy: two hidden layers of rectified units, with all its weights in one vector."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from games.poker.limit.features import FEATURES

Singles = NDArray[np.float32]
_WIDTHS = (len(FEATURES), 64, 64, 3)


def new_weights(random: np.random.Generator) -> Singles:
    weights = np.zeros(sum((inputs + 1) * outputs for inputs, outputs in pairwise(_WIDTHS)), np.float32)
    for matrix, _ in _layers(weights)[:-1]:
        matrix[:] = random.normal(0, (2 / len(matrix)) ** 0.5, matrix.shape)
    return weights


def forward(weights: Singles, inputs: Singles) -> list[Singles]:
    """Returns the inputs, and then the output of each layer. The last is the network's answer."""
    *hidden, (last, last_bias) = _layers(weights)
    values = [inputs]
    for matrix, bias in hidden:
        values.append(np.maximum(values[-1] @ matrix + bias, 0))
    return [*values, values[-1] @ last + last_bias]


def backward(weights: Singles, values: list[Singles], errors: Singles) -> Singles:
    """The loss's gradient for each weight, from the `values` of `forward` and its gradient for each output."""
    parts: list[Singles] = []
    for (matrix, _), inputs in zip(reversed(_layers(weights)), values[-2::-1], strict=True):
        parts[:0] = (inputs.T @ errors).ravel(), errors.sum(axis=0)
        errors = errors @ matrix.T * (inputs > 0)
    return np.concatenate(parts)


def _layers(weights: Singles) -> list[tuple[Singles, Singles]]:
    layers = []
    for inputs, outputs in pairwise(_WIDTHS):
        size = inputs * outputs
        layers.append((weights[:size].reshape(inputs, outputs), weights[size : size + outputs]))
        weights = weights[size + outputs :]
    return layers
