"""The fork server: a clean interpreter with numpy loaded, which forks one child at a time.

Children inherit its memory, so neither a secret nor anyone's work ever passes through it. The judge
hands it a socket, and talks to the child over that.
"""

import ctypes
import gc
import json
import os
import resource
import shutil
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

from grader.running import child

_PRCTL = ctypes.CDLL(None).prctl
_SIZES = Path("/proc/self/statm")
_PR_SET_PDEATHSIG = 1


def main() -> None:
    """Serve the judge on the socket that is standard input. Children work in its folder."""
    gc.disable()  # Importing makes no garbage worth looking for.
    judge = socket.socket(fileno=0)
    settings = json.loads(judge.recv(2**16))
    _preload((*settings["packages"], *settings["modules"], "grader.judging.comparisons"))
    confine, obstacle = _confinement(settings) if settings["confined"] else (_nothing, None)
    gc.set_threshold(50_000)
    gc.enable()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ConnectionError):
        judge.send(json.dumps(obstacle).encode())
        while _serve_one(judge, confine):
            pass
    shutil.rmtree(Path.cwd(), ignore_errors=True)  # The judge has died, and cannot.
    os._exit(0)


def _serve_one(judge: socket.socket, confine: Callable[[], None]) -> bool:
    message, sockets, *_ = socket.recv_fds(judge, 2**16, 1)
    if not message:
        return False
    request = json.loads(message)
    _preload(tuple(request["modules"]))
    pages = int(_SIZES.read_bytes().split()[0])
    memory = pages * resource.getpagesize() + request["memory_mb"] * 2**20
    pid = os.fork()
    if pid == 0:
        _become_child(sockets[0], memory, confine)
    os.close(sockets[0])
    try:
        judge.send(b"%d" % pid)
        # The child is reaped only when the judge is done with it, so its id is never another's.
        judge.recv(16)
    finally:
        os.kill(pid, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    for entry in os.scandir():
        (shutil.rmtree if entry.is_dir(follow_symlinks=False) else os.unlink)(entry.path)
    judge.send(b"%d" % status)
    return True


def _become_child(channel: int, memory: int, confine: Callable[[], None]) -> NoReturn:
    try:
        child.silence_standard_streams()
        _PRCTL(_PR_SET_PDEATHSIG, signal.SIGKILL)
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        child.serve(os.fdopen(channel, "rb"), os.fdopen(channel, "wb", closefd=False), confine)
    finally:
        os._exit(1)


def _confinement(settings: dict[str, Any]) -> tuple[Callable[[], None], str | None]:
    """How a child confines itself, tried once; or what stands in the way."""
    try:
        from grader.running.confinement import Confinement

        private = [Path(path) for path in settings["private"]]
        confinement = Confinement(Path.cwd(), settings["packages"], private)
    except (ImportError, OSError, RuntimeError) as error:
        return _nothing, f"Landlock or seccomp is not available here ({error})"
    if (pid := os.fork()) == 0:
        try:
            confinement.apply()
            os._exit(0)
        finally:
            os._exit(1)
    if os.waitpid(pid, 0)[1]:
        return _nothing, "this system refuses to enforce Landlock or seccomp"
    return confinement.apply, None


@cache
def _preload(modules: tuple[str, ...]) -> None:
    child.preload(modules)
    gc.freeze()  # A collection in the child would copy every page that it looks at.


def _nothing() -> None:
    """Leave a child unconfined."""
