"""The child: it loads one student's code, and turns inputs into outputs.

It reads a line with the work, one with the exercises' names, and one with each one's inputs. It
answers with a line that says it is ready, and from then on nothing that it writes is trusted: for
each exercise an empty list once it is loaded, then a list of outcomes per family.
"""

import json
import os
import sys
from binascii import a2b_base64
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module
from io import BufferedIOBase
from pathlib import Path
from typing import Any

from grader.running.calls import call_family
from grader.work.loader import Loader


def serve(requests: BufferedIOBase, replies: BufferedIOBase, confine: Callable[[], None]) -> None:
    """Do one job, in the scratch folder that is the working directory."""
    job = json.loads(requests.readline())
    names = json.loads(requests.readline())
    inputs = [requests.readline() for _ in names]

    def reply(message: Any) -> None:
        replies.write(json.dumps(message).encode() + b"\n")
        replies.flush()

    sys.dont_write_bytecode = True
    for name, content in job["companions"].items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(a2b_base64(content))
    confine()
    loader = Loader(job["cells"], job["exercises"], job["packages"], job["module"])
    reply({name: [sorted(loader.uses(name)), loader.unread(name)] for name in names})

    for name, line in zip(names, inputs, strict=True):
        function = loader.function(name)
        reply([])
        for cases in json.loads(line):
            outcomes = call_family(name, function, cases, job["sources"], loader.describe)
            reply([outcome.dump() for outcome in outcomes])


def main(*modules: str) -> None:
    """Serve over the standard streams, on systems where each child is a new interpreter."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    silence_standard_streams()
    preload(modules)
    serve(requests, replies, confine=lambda: None)


def silence_standard_streams() -> None:
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nothing, stream)
    os.close(nothing)


def preload(modules: Iterable[str]) -> None:
    """Import what the work is likely to, before its clock starts."""
    for module in modules:
        with suppress(ImportError):
            import_module(module)
