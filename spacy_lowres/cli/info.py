"""`spacy-lowres info`."""

from typing import Annotated, Any

import typer

import spacy_lowres
from spacy_lowres import bundled
from spacy_lowres.cli.arguments import unambiguous
from spacy_lowres.cli.report import print_figures

_HEADLINES = ("restored_acc", "canonical_acc", "tag_acc", "case_acc")


def info(pipeline: Annotated[str | None, typer.Argument(help="Show it in full.", callback=unambiguous)] = None) -> None:
    """List the bundled pipelines with their scores and licences."""
    if pipeline:
        _print_details(bundled.meta(pipeline) if pipeline in bundled.names() else spacy_lowres.load(pipeline).meta)
        return
    for name in bundled.names():
        meta = bundled.meta(name)
        print(f"{name}  {meta['description']} ({meta['license']})")
        for test, scores in meta["test_scores"].items():
            if headlines := [f"{key} {100 * scores[key]:.2f}%" for key in _HEADLINES if key in scores]:
                print(f"      {test}: {', '.join(headlines)}")


def _print_details(meta: dict[str, Any]) -> None:
    for line in (meta["description"], meta.get("notes")):
        if line:
            print(line)
    print(f"Components: {', '.join(meta['pipeline'])}\nLicence: {meta['license'] or 'not stated'}")
    print_figures(meta.get("test_scores", {}))
    for source in meta.get("sources") or []:
        print(f"Source: {source['name']} ({source['license']}). {source['author']}")
