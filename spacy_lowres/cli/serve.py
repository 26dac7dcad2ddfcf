"""`spacy-lowres serve`."""

import gc
import logging
import os
import socket
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

import spacy_lowres
from spacy_lowres import bundled
from spacy_lowres.cli.arguments import unambiguous
from spacy_lowres.cli.report import tell
from spacy_lowres.errors import LowresError
from spacy_lowres.web.feedback import FeedbackFile

_FEEDBACK = Path("feedback.jsonl")
_SECONDS_TO_FINISH = 2


def serve(
    pipelines: Annotated[
        list[str] | None, typer.Argument(help="The pipelines to offer. By default, all bundled.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(help="By default only this computer can connect.")] = "127.0.0.1",
    feedback: Annotated[Path, typer.Option(help="The file that the feedback form adds to.")] = _FEEDBACK,
) -> None:
    """Restore and analyse text in a browser, or over HTTP."""
    if not all(map(find_spec, ["fastapi", "uvicorn", "python_multipart"])):
        raise LowresError('The service needs the "web" extra. In the project\'s folder, run: pip install ".[web]"')
    import uvicorn

    from spacy_lowres.web.app import create_app

    feedback_file = FeedbackFile(feedback)
    try:
        feedback_file.check()
    except LowresError as error:
        if feedback != _FEEDBACK:
            raise
        tell(str(error))  # Whoever starts the service in a read-only folder may want no feedback.
    is_ipv6 = ":" in host
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if is_ipv6 else socket.AF_INET)
    except OSError as error:
        raise LowresError(f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port.") from None
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms for an ACK
        named = _by_short_name(pipelines or [str(bundled.path(name)) for name in bundled.names()])
        app = create_app({name: spacy_lowres.load(given) for name, given in named.items()}, feedback_file)
        address = f"[{host}]" if is_ipv6 else host
        print(f"Open http://{address}:{listener.getsockname()[1]} in a browser. Press Ctrl+C to stop.", flush=True)
        # While a long document is at work, a short request waits out each collection, and a turn of the
        # interpreter after each array operation. So both are kept brief.
        gc.freeze()
        sys.setswitchinterval(0.0002)
        server = uvicorn.Server(
            uvicorn.Config(app, access_log=False, log_level="warning", timeout_graceful_shutdown=_SECONDS_TO_FINISH)
        )
        logging.getLogger("spacy_lowres").disabled = True  # Its notes name users' files.
        # Each request that is cut off at the end would be logged as a crash.
        logging.getLogger("uvicorn.error").addFilter(lambda _: not server.should_exit)
        server.run([listener])


def _by_short_name(pipelines: Sequence[str]) -> dict[str, str]:
    """A folder is known by as much of the end of its path as tells it from the other pipelines."""
    paths: dict[tuple[str, ...], str] = {}
    for given in pipelines:
        unambiguous(given)
        is_folder = given not in bundled.names() and Path(given).is_dir()
        # resolve() would rename a link, such as `current`, after what it points to.
        paths[Path(os.path.abspath(given)).parts if is_folder else (given,)] = given  # noqa: PTH100
    named = {}
    for parts, given in paths.items():
        size = 1
        while size < len(parts) and any(other != parts and other[-size:] == parts[-size:] for other in paths):
            size += 1
        named[Path(*parts[-size:]).as_posix()] = given
    return named
