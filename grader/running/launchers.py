"""Two ways to get a child: from a fork server on Linux, and as a new interpreter elsewhere."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any

import grader
from grader.errors import GraderFault
from grader.running.gathering import gathered

_INHERITED = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "PATH", "SYSTEMROOT")
_ONE_THREAD = (
    "MKL_NUM_THREADS",
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)
_START = (
    "import sys; sys.path.insert(0, sys.argv[1]); import grader; del sys.path[0]; "
    "sys.path += sys.argv[2:]; from grader.running.{0} import main; main(*{1})"
)


@dataclass
class Child:
    pid: int
    scratch: Path
    send: Callable[[bytes], object]
    replies: IO[bytes]
    kill: Callable[[], None]
    exit_code: int | None = None  # known once it has been ended

    def status(self) -> list[bytes]:
        return _status(Path(f"/proc/{self.pid}/stat"))

    def thread_states(self) -> set[bytes]:
        threads = Path(f"/proc/{self.pid}/task").glob("*/stat")
        with suppress(OSError):
            return {state for thread in threads for state in _status(thread)[:1]}
        return set()

    def was_killed(self) -> bool:
        """Whether it has had SIGKILL, as when memory runs out. Confined, it cannot send that."""
        return self.status()[49:50] == [b"9"]


class ForkServer:
    def __init__(
        self,
        packages: Collection[str],
        private: Collection[Path],
        confined: bool,
        modules: Collection[str],
    ) -> None:
        self._packages = packages
        self._settings = {
            "packages": [*packages],
            "private": [*map(str, private)],
            "confined": confined,
            "modules": [*modules],
        }
        self._changing, self._is_closed = threading.Lock(), False
        self._start()

    def restart(self) -> None:
        with self._changing:
            if not self._is_closed:
                self._stop()
                self._start()

    def close(self) -> None:
        with self._changing:
            self._is_closed = True
            self._stop()

    def _start(self) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="tenfold-", ignore_cleanup_errors=True)
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._socket.send(json.dumps(self._settings).encode())
        with theirs:
            self._process = _python(
                "server", self._packages, self._scratch.name, stdin=theirs.fileno()
            )
        self._greeting: list[str | None] = []

    def _stop(self) -> None:
        self._process.kill()
        self._process.wait()
        self._socket.close()
        self._scratch.cleanup()

    def obstacle(self) -> str | None:
        """Why its children are not confined, if they should be. Waits for the server to start."""
        self._greeting = self._greeting or [self._ask()]
        return self._greeting[0]

    @contextmanager
    def child(self, modules: Collection[str], memory_mb: int) -> Iterator[Child]:
        self.obstacle()
        ours, theirs = socket.socketpair()
        with ours, gathered(ours) as replies:
            with theirs:
                request = json.dumps({"modules": [*modules], "memory_mb": memory_mb}).encode()
                pid = self._ask(request, theirs.fileno())

            def kill() -> None:
                with suppress(OSError):
                    os.kill(pid, signal.SIGKILL)
                    ours.shutdown(socket.SHUT_RDWR)

            child = Child(pid, Path(self._scratch.name), ours.sendall, replies, kill)
            try:
                yield child
            finally:
                child.exit_code = self._ask(b"end")

    def _ask(self, request: bytes = b"", *descriptors: int) -> Any:
        try:
            if request:
                socket.send_fds(self._socket, [request], descriptors)
            return json.loads(self._socket.recv(2**16))
        except (OSError, ValueError):
            raise GraderFault("The process that runs students' code has died") from None


class Spawner:
    def __init__(self, packages: Collection[str]) -> None:
        self._packages = packages
        self._child: Child | None = None
        self._is_closed = False

    def obstacle(self) -> str:
        return "it needs Linux 5.13 or newer"

    @contextmanager
    def child(self, modules: Collection[str], memory_mb: int) -> Iterator[Child]:
        if self._is_closed:
            raise GraderFault("Grading was stopped")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with (
            tempfile.TemporaryDirectory(prefix="tenfold-", ignore_cleanup_errors=True) as scratch,
            _python("child", self._packages, scratch, modules, **pipes) as process,
        ):

            def send(data: bytes) -> None:
                assert process.stdin
                process.stdin.write(data)
                process.stdin.flush()

            assert process.stdout
            self._child = Child(process.pid, Path(scratch), send, process.stdout, process.kill)
            try:
                yield self._child
            finally:
                process.kill()
                self._child.exit_code = process.wait()

    def restart(self) -> None:
        """Nothing outlives a child."""

    def close(self) -> None:
        self._is_closed = True
        if self._child:
            self._child.kill()


Launcher = ForkServer | Spawner


def _status(path: Path) -> list[bytes]:
    """The fields of one of Linux's `stat` files from the state on, or none on other systems."""
    with suppress(OSError):
        return path.read_bytes().rpartition(b")")[2].split()
    return []


def _python(
    module: str,
    packages: Collection[str],
    scratch: str,
    modules: Collection[str] = (),
    **streams: Any,
) -> subprocess.Popen[bytes]:
    """A new interpreter with a clean environment, and without the working directory on its path."""
    specs = map(find_spec, [*packages, "numpy", "IPython", "landlockpy"])
    homes = {str(Path(spec.origin).parents[1]) for spec in specs if spec and spec.origin}
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment |= dict.fromkeys(_ONE_THREAD, "1") | dict.fromkeys(("HOME", "TMPDIR"), scratch)
    environment |= {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
    root = str(Path(grader.__file__).parents[1])
    command = [
        sys.executable,
        "-s",
        "-P",
        "-c",
        _START.format(module, [*modules]),
        root,
        *sorted(homes),
    ]
    streams.setdefault("stdout", subprocess.DEVNULL)
    return subprocess.Popen(
        command, cwd=scratch, env=environment, start_new_session=True, **streams
    )
