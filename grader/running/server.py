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
from pathlib import Path
from typing import Any, NoReturn

from grader.running import child

_LIBC = ctypes.CDLL(None)
_PR_SET_PDEATHSIG = 1


def main() -> None:
    """Serve the judge on the socket that is standard input. Children work in its folder."""
    judge = socket.socket(fileno=0)
    settings = json.loads(judge.recv(2**16))
    _preload([*settings["packages"], "grader.judging.comparisons"])
    confine, obstacle = _confinement(settings) if settings["confined"] else (_nothing, None)
    with suppress(ConnectionError):
        judge.send(json.dumps(obstacle).encode())
        while _serve_one(judge, confine):
            pass
    os._exit(0)  # Tidying the interpreter up would only keep the judge waiting.


def _serve_one(judge: socket.socket, confine: Callable[[], None]) -> bool:
    message, sockets, *_ = socket.recv_fds(judge, 2**16, 1)
    if not message:
        return False
    request = json.loads(message)
    _preload(request["modules"])
    pid = os.fork()
    if pid == 0:
        _become_child(sockets[0], request["memory_mb"], confine)
    os.close(sockets[0])
    judge.send(json.dumps(pid).encode())
    # The child is reaped only when the judge is done with it, so its id is never another's.
    judge.recv(16)
    os.kill(pid, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    for entry in os.scandir():
        (shutil.rmtree if entry.is_dir(follow_symlinks=False) else os.unlink)(entry.path)
    judge.send(json.dumps(status).encode())
    return True


def _become_child(channel: int, memory_mb: int, confine: Callable[[], None]) -> NoReturn:
    try:
        child.silence_standard_streams()
        _LIBC.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        pages = int(Path("/proc/self/statm").read_bytes().split()[0])
        memory = pages * resource.getpagesize() + memory_mb * 2**20
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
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


def _preload(modules: list[str]) -> None:
    child.preload(modules)
    gc.freeze()  # A collection in the child would copy every page that it looks at.


def _nothing() -> None:
    """Leave a child unconfined."""
