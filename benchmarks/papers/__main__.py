"""Run every part, or those named, and bring docs/papers.md up to date with all the results in build/papers."""

import argparse
import time
from importlib import import_module
from pathlib import Path

import srsly

from benchmarks.papers.page import write_page

PARTS = ("cocks", "wagacha", "koleva_text", "koleva_morphemes", "koleva_tags", "koleva_xhosa", "singh", "koursoumis")
RESULTS = Path("build", "papers")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.papers", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; 'koleva' names all four of hers")
    names = parser.parse_args().parts or PARTS
    if unknown := [name for name in names if not any(part.startswith(name) for part in PARTS)]:
        parser.error(f"there is no part named {', '.join(unknown)}")
    RESULTS.mkdir(parents=True, exist_ok=True)
    for part in (part for part in PARTS if part.startswith(tuple(names))):
        start = time.process_time()
        srsly.write_json(RESULTS / f"{part}.json", import_module(f"benchmarks.papers.{part}").run())
        print(f"{part}: {time.process_time() - start:.0f} s of one core", flush=True)
    write_page({name: table for file in RESULTS.glob("*.json") for name, table in srsly.read_json(file).items()})


if __name__ == "__main__":
    main()
