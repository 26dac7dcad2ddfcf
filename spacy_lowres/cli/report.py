"""Scores and messages on the terminal."""

import sys
from collections.abc import Mapping
from typing import Any


def tell(message: str) -> None:
    print(message, file=sys.stderr)


def print_figures(figures: Mapping[str, Any], indent: str = "") -> None:
    """Shares as percentages, and counts as they are."""
    for name, value in figures.items():
        if isinstance(value, Mapping):
            if value:
                print(f"{indent}{name}")
                print_figures(value, indent + "  ")
        elif value is not None:
            print(f"{indent + name:<36}" + (f"{value:>9,}" if isinstance(value, int) else f"{100 * value:>8.2f}%"))
