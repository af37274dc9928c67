"""Parameters of which the quick tests try one or two, and the slow tests all the rest."""

import pytest


def slow_except(values, *quick):
    """These values as a test's parameters, each marked `slow` unless it is one of the `quick`."""
    values = list(values)
    assert all(value in values for value in quick), f"{quick} are not all among {values}"
    return [pytest.param(value, marks=() if value in quick else pytest.mark.slow) for value in values]
