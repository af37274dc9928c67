"""A fast path for the usual way to act at random, `action_space.sample(mask)`."""

from typing import Any

import numpy as np
from gymnasium.spaces import Discrete


class ActionSpace(Discrete[np.int64]):
    """A `Discrete` space from 0. Gymnasium's own checks of a mask cost as much as a whole step of heads-up limit."""

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        is_a_mask = isinstance(mask, np.ndarray) and mask.dtype == np.int8 and mask.shape == (self.n,)
        if is_a_mask and probability is None and len(legal := mask.nonzero()[0]):
            action: np.int64 = legal[int(self.np_random.random() * len(legal))]
            return action
        return super().sample(mask, probability)
