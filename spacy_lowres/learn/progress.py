"""Training progress, shown on a terminal and nowhere else."""

from collections.abc import Iterable

from tqdm import tqdm


def epochs(count: int, task: str) -> Iterable[int]:
    return tqdm(range(count), desc=task, unit="epoch", leave=False, disable=None, delay=0.5)
