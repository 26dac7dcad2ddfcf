"""The tables and plots of docs/papers.md. A table goes between `<!-- NAME -->` and `<!-- end -->`."""

import re
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from benchmarks.papers.experiment import Tables

PAGE = Path("docs", "papers.md")
#: For the tables that are also drawn: the axis's label, and the columns.
_PLOTS = {
    "cocks": ("Word accuracy (%)", ["Paper", "Here"]),
    "koleva-tags": ("Tag accuracy (%)", ["Paper", "With overlap", "Without"]),
    "koursoumis-ranking": ("Gain ratio (%)", ["Gain ratio"]),
}
_TABLE = re.compile(r"(<!-- ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def write_page(tables: Tables) -> None:
    def filled(match: re.Match) -> str:
        return f"{match[1]}{markdown(tables[match[2]])}{match[3]}" if match[2] in tables else match[0]

    PAGE.write_text(_TABLE.sub(filled, PAGE.read_text("utf-8")), "utf-8")
    for name in _PLOTS.keys() & tables.keys():
        _plot(tables[name], *_PLOTS[name]).savefig(PAGE.parent / "images" / f"papers-{name}.png", dpi=90)


def markdown(table: list[list[Any]]) -> str:
    header, *rows = table
    rule = [
        "--:" if any(isinstance(cell, float | int) for cell in column) else "---" for column in zip(*rows, strict=True)
    ]
    return "".join(f"| {' | '.join(map(_cell, row))} |\n" for row in (header, rule, *rows))


def _cell(value: Any) -> str:
    return f"{value:.2f}" if isinstance(value, float) else f"{value:,}" if isinstance(value, int) else value or ""


def _plot(table: list[list[Any]], label: str, columns: list[str]) -> Figure:
    header, *rows = table
    figure = Figure(figsize=(7.5, 1 + 0.22 * len(rows)), layout="constrained")
    axes = figure.subplots()
    names = [row[0].strip("*") for row in rows]
    for column, marker in zip(columns, "xo+", strict=False):
        axes.plot([row[header.index(column)] for row in rows], names, marker, label=column)
    axes.set(xlabel=label, ylim=(len(rows) - 0.4, -0.6))
    axes.grid(alpha=0.3)
    if len(columns) > 1:
        figure.legend(loc="outside upper right", ncols=len(columns), frameon=False)
    return figure
