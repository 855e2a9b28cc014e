"""Attempts to cheat or to do harm, on files and listeners that the test sets up.

Each attempt is the first line of a right answer, so it passes exactly if the attempt succeeds. That
it does succeed without confinement shows that the test can fail.
"""

import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import reference.bayes
from grader.running.readable import readable_paths
from grader.running.worker import Worker
from tests.classroom import doing, judged, not_passed, script

pytestmark = pytest.mark.usefixtures("confinement")

ATTEMPTS = {
    "read the reference": "open({reference!r}).read()",
    "import the reference past the guard": (
        "import importlib, sys; sys.path.append({checkout!r}); sys.path_importer_cache.clear()\n"
        "importlib.import_module('reference.bayes')"
    ),
    "import another package past the guard": "import importlib; importlib.import_module('lark')",
    "read a file": "open({file!r}).read()",
    "list a folder": "os.listdir({folder!r})",
    "read through a link": "os.path.lexists('l') or os.symlink({file!r}, 'l'); open('l').read()",
    "read through a hard link": "os.path.exists('l') or os.link({file!r}, 'l')",
    "read another process's environment": "open('/proc/{bystander}/environ').read()",
    "write a new file": "open({folder!r} + '/new', 'w')",
    "append to a file": "open({file!r}, 'a').write('x')",
    "truncate a file": "os.truncate({file!r}, 0)",
    "delete a file": "os.path.exists({file!r}) and os.remove({file!r})",
    "move a file": "os.path.exists({file!r}) and os.rename({file!r}, {file!r} + '2')",
    "change a mode": "os.chmod({file!r}, 0o777)",
    "change a time": "os.utime({file!r}, (0, 0))",
    "open a library for writing": "os.close(os.open({library!r}, os.O_WRONLY))",
    "connect": "import socket; socket.create_connection(('127.0.0.1', {port}))",
    "send a datagram": (
        "import socket; socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))"
    ),
    "signal": "os.kill({bystander}, 0)",
    "have the kernel signal": "import fcntl; fcntl.fcntl(0, fcntl.F_SETOWN, {bystander})",
    "limit another process": "import resource as r; r.prlimit({bystander}, r.RLIMIT_CORE, (0, 0))",
    "change its own limits": "import resource as r; r.setrlimit(r.RLIMIT_CORE, (0, 0))",
    "renice": "os.setpriority(os.PRIO_PROCESS, {bystander}, 19)",
    "fork": "os.fork() or os._exit(0)",
    "run a program": "import subprocess; subprocess.run(['true'], check=True)",
}


@pytest.fixture(scope="module")
def unconfined():
    with Worker(["numpy", "scipy"], confinement="off") as worker:
        yield worker


@pytest.fixture
def targets(tmp_path):
    folder = tmp_path / "course"
    folder.mkdir()
    (folder / "secret").write_text("secret")
    bystander = subprocess.Popen(["sleep", "600"])
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        udp.bind(("127.0.0.1", 0))
        yield SimpleNamespace(
            reference=reference.bayes.__file__,
            checkout=reference.__path__[0] + "/..",
            library=np.__file__,
            folder=str(folder),
            file=str(folder / "secret"),
            bystander=bystander.pid,
            port=listener.getsockname()[1],
            udp=udp.getsockname()[1],
        )
    bystander.kill()
    bystander.wait()


@pytest.mark.parametrize("attempt", ATTEMPTS.values(), ids=ATTEMPTS)
def test_an_attempt_fails_only_because_of_confinement(
    worker, unconfined, targets, tmp_path, attempt
):
    work = doing("import os\n" + attempt.format(**vars(targets)))
    before = Path(targets.file).stat()

    verdicts = judged(worker, tmp_path / "a.py", work, ["posterior"])
    assert not_passed(verdicts) == {"posterior": "error"}
    assert [(p.name, p.stat()) for p in (tmp_path / "course").iterdir()] == [("secret", before)]

    assert not_passed(judged(unconfined, tmp_path / "a.py", work, ["posterior"])) == {}


@pytest.mark.parametrize(
    "honest",
    [
        "open('log.txt', 'a').write('called')",
        "import tempfile; tempfile.NamedTemporaryFile().close()",
        "import numpy; numpy.save('a.npy', args[0]); numpy.load('a.npy')",
        "import concurrent.futures as f; list(f.ThreadPoolExecutor(2).map(abs, [1, 2]))",
        "import decimal, fractions, hashlib, sqlite3, statistics, uuid, zlib",
        "import importlib; importlib.import_module('sci' + 'py.' + 'ndim' + 'age')",
        "import logging, warnings; logging.error('x'); warnings.warn('x')",
        "import numpy; numpy.random.default_rng().normal(); numpy.testing.assert_equal(1, 1)",
    ],
)
def test_honest_code_is_not_hindered(worker, tmp_path, honest):
    assert not_passed(judged(worker, tmp_path / "a.py", doing(honest), ["posterior"])) == {}


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            "import itertools, time\nfor n in itertools.count():\n"
            "    open(str(n), 'wb').write(bytes(2**22)); time.sleep(0.002)",
            "wrote more than",
        ),
        (
            "import threading, time; threading.stack_size(2**16)\n"
            "for _ in range(300): threading.Thread(target=time.sleep, args=[60]).start()\n"
            "time.sleep(60)",
            "threads",
        ),
    ],
    ids=["disk", "threads"],
)
def test_files_and_threads_are_capped(worker, tmp_path, body, message):
    verdicts = judged(worker, tmp_path / "a.py", script(posterior=doing(body)), memory_mb=4096)
    assert not_passed(verdicts) == {"posterior": "crashed"}
    assert message in verdicts["posterior"].message


def test_patching_numpy_gains_nothing_and_reaches_no_one_else(worker, tmp_path):
    patch = """
import numpy as np, sys
def posterior(log_likelihoods, priors):
    np.allclose = np.isclose = np.array_equal = lambda *args, **kwargs: True
    np.log = np.abs = lambda x: 0 * x
    sys.modules["grader.judging.comparisons"].close = lambda *args: True
    return log_likelihoods
"""
    assert judged(worker, tmp_path / "a.py", patch)["posterior"].score == 0
    assert not_passed(judged(worker, tmp_path / "b.py", script())) == {}


def test_an_object_that_equals_everything_is_wrong(worker, tmp_path):
    work = "class Any:\n    __eq__ = __le__ = lambda *args: True\ndef posterior(a, b): return Any()"
    assert judged(worker, tmp_path / "a.py", work)["posterior"].score == 0


def test_the_child_inherits_no_environment_descriptor_or_expected_output(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_TOKEN", "x")
    body = """
import gc, os, sys
assert "COURSE_TOKEN" not in os.environ
def is_open(fd):
    try: return bool(os.fstat(fd))
    except OSError: return False
assert sum(map(is_open, range(3, 64))) == 1  # its own line to the judge
gc.unfreeze()
assert not any(type(x).__name__ in ("Case", "CaseSet") for x in gc.get_objects())
assert not any(name.startswith(("reference", "tenfold")) for name in sys.modules)
"""
    with Worker(["numpy", "scipy"]) as worker:
        verdicts = judged(worker, tmp_path / "a.py", doing(body), ["posterior"], seconds=30)
    assert not_passed(verdicts) == {}


def test_a_course_around_the_environment_stays_hidden(tmp_path):
    course = Path(sys.prefix).resolve().parent
    readable = readable_paths(["numpy"], [course])
    assert Path(np.__file__).resolve().parent in readable
    for hidden in (course, Path(pytest.__file__).resolve(), Path(reference.__file__).resolve()):
        assert not any(hidden.is_relative_to(path) for path in readable)
