"""Shows how far a long step has come."""

import sys
from typing import Any

from tqdm import tqdm


def progress(label: str, unit: str, total: int | None = None) -> Any:
    """A bar on a terminal, and one line anywhere else."""
    if not sys.stderr.isatty():
        print(f"{label}...", file=sys.stderr, flush=True)
    return tqdm(desc=label, unit=f" {unit}", total=total, disable=None, leave=False)
