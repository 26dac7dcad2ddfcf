"""`spacy-lowres serve`."""

import gc
import socket
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

import spacy_lowres
from spacy_lowres import bundled
from spacy_lowres.errors import LowresError


def serve(
    pipelines: Annotated[
        list[str] | None, typer.Argument(help="The pipelines to offer. By default, all bundled.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(help="By default only this computer can connect.")] = "127.0.0.1",
    feedback: Annotated[Path, typer.Option(help="The file that the feedback form adds to.")] = Path("feedback.jsonl"),
) -> None:
    """Restore and analyse text in a browser, or over HTTP."""
    if not all(map(find_spec, ["fastapi", "uvicorn", "python_multipart"])):
        raise LowresError('The service needs the "web" extra. In the project\'s folder, run: pip install ".[web]"')
    import uvicorn

    from spacy_lowres.web.app import create_app

    is_ipv6 = ":" in host
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if is_ipv6 else socket.AF_INET)
    except OSError as error:
        raise LowresError(f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port.") from None
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms for an ACK
        app = create_app({Path(name).name: spacy_lowres.load(name) for name in pipelines or bundled.names()}, feedback)
        address = f"[{host}]" if is_ipv6 else host
        print(f"Open http://{address}:{listener.getsockname()[1]} in a browser. Press Ctrl+C to stop.", flush=True)
        # While a long document is at work, a short request waits out each collection, and a turn of the
        # interpreter after each array operation. So both are kept brief.
        gc.freeze()
        sys.setswitchinterval(0.0002)
        uvicorn.Server(uvicorn.Config(app, access_log=False, log_level="warning")).run([listener])
