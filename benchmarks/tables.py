"""Results as Markdown."""

from collections.abc import Iterable


def table(title: str, header: list[str], rows: Iterable[list]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def percent(share: float | None) -> str:
    return f"{100 * (share or 0):.2f}"
