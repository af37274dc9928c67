"""Runs Python without what Windows lacks, and without phevaluator, which ARM Linux lacks."""

import os
from pathlib import Path


def python_path():
    """A PYTHONPATH with which a process, and each one that it starts, first runs this folder's `sitecustomize`."""
    return os.pathsep.join(filter(None, [str(Path(__file__).parent), os.environ.get("PYTHONPATH")]))
