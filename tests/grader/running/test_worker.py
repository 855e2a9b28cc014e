"""Whatever one function does to its process costs only that exercise."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from grader.cases.limits import Limits
from grader.errors import Overdue, Unconfinable, Unfit
from grader.judging.judge import judge
from grader.running.worker import ATTEMPTS, Worker
from grader.work.loader import STATEMENT_SECONDS
from grader.work.submission import read_work
from tests.classroom import BAYES, doing, judged, not_passed, right, script

SQUARE = "gaussian_log_density"  # with exercises before and after it

ACCIDENTS = {
    "loop": ("while True: pass", "timeout"),
    "loop in C": ("9 ** 9 ** 9", "timeout"),
    "loop that catches everything": (
        "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
        "timeout",
    ),
    "sleep": ("import time; time.sleep(1000)", "timeout"),
    "exit": ("import sys; sys.exit(0)", "error"),
    "hard exit": ("import os; os._exit(0)", "crashed"),
    "interrupt": ("raise KeyboardInterrupt", "crashed"),
    "segfault": ("import ctypes; ctypes.string_at(0)", "crashed"),
    "abort": ("import os; os.abort()", "crashed"),
    "kill": ("import os, signal; os.kill(os.getpid(), signal.SIGKILL)", "error"),
    "recursion": (f"{SQUARE}(args)", "error"),
    "input": ("input()", "error"),
    "memory at once": ("bytearray(2**36)", "error"),
    "memory kept": (
        "import sys\nwhile True: vars(sys).setdefault('hog', []).append(bytes(2**24))",
        "error",
    ),
    "print flood": ("while True: print('x' * 10**5)", "timeout"),
    "descriptor flood": ("import os\nwhile True: os.write(1, bytes(10**5))", "timeout"),
    "huge result": ("import numpy; return numpy.zeros(10**7)", "wrong"),
    "large results": ("import numpy; return numpy.zeros(10**6)", "crashed"),
    "endless generator": ("import itertools; return itertools.count()", "wrong"),
    "closed descriptors": ("import os; os.closerange(0, 64)", "crashed"),
}


@pytest.mark.parametrize(("body", "status"), ACCIDENTS.values(), ids=ACCIDENTS)
def test_an_accident_costs_only_its_exercise(worker, confinement, tmp_path, body, status):
    work = script(**{SQUARE: doing(body, SQUARE)})
    seconds = 0.3 if status == "timeout" else 10
    verdicts = judged(worker, tmp_path / "a.py", work, seconds=seconds, memory_mb=256)
    assert not_passed(verdicts) == {SQUARE: status}
    assert verdicts[SQUARE].score == 0


@pytest.mark.parametrize(
    "forgery",
    [
        b"[" * 10**5 + b"\n",
        b'{"status": "passed", "score": 3}\n',
        b'[{"output": {"shape": [1000000000, 9], "numbers": ""}}]\n',
        b'[{"output": {"shape": [1e999], "numbers": ""}}]\n',
        b"[]\n",
        b"\xff\xfe\n",
    ],
    ids=range(6),
)
def test_a_forged_reply_is_no_score_and_no_grader_fault(worker, tmp_path, forgery):
    body = f"""
import os
for fd in range(3, 20):
    try: os.write(fd, {forgery!r})
    except OSError: pass
"""
    verdicts = judged(worker, tmp_path / "a.py", script(posterior=doing(body)))
    assert not_passed(verdicts) == {"posterior": "crashed"}


def test_families_finished_before_a_loop_keep_their_points(worker, tmp_path):
    work = doing("while args[0].max() < -500: pass")
    verdict = judged(worker, tmp_path / "a.py", work, ["posterior"], seconds=0.3)["posterior"]
    assert (verdict.status, verdict.score) == ("timeout", 2)


def test_a_patient_exercise_has_more_time(worker, tmp_path):
    (tmp_path / "a.py").write_text(doing("import time; time.sleep(0.05)"))
    cases = replace(BAYES.public_cases, limits=Limits(seconds=0.1))
    for patience, status in ((1, "timeout"), (100, "passed")):
        exercises = {"posterior": replace(cases.exercises["posterior"], patience=patience)}
        result = judge(read_work(tmp_path / "a.py"), worker, replace(cases, exercises=exercises))
        assert result.exercises["posterior"].status == status


def test_waiting_for_a_busy_processor_is_not_charged(confinement, tmp_path):
    """Rivals on the child's core stretch a demo past its cut-off, and cases past their limit."""
    work = f"""
import time
def spin(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
TABLE = []
TABLE.append(spin({STATEMENT_SECONDS / 3}))
{doing("spin(0.03); TABLE[0]")}"""
    spinner = [sys.executable, "-c", "while True: pass"]
    rivals = [subprocess.Popen(spinner, start_new_session=True) for _ in range(3)]
    try:
        with Worker(["numpy", "scipy"]) as pinned:
            pinned.obstacle()
            for pid in [server_of(pinned), *(rival.pid for rival in rivals)]:
                os.sched_setaffinity(pid, {min(os.sched_getaffinity(0))})
            verdicts = judged(pinned, tmp_path / "a.py", work, ["posterior"], seconds=0.7)
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
    assert not_passed(verdicts) == {}


def server_of(worker):
    return worker._launcher._process.pid


def test_a_dead_server_is_replaced_and_costs_nothing(confinement, tmp_path):
    with Worker(["numpy", "scipy"]) as worker:
        worker.obstacle()
        os.kill(server_of(worker), signal.SIGKILL)
        assert not_passed(judged(worker, tmp_path / "a.py", script())) == {}


@pytest.mark.parametrize("victim", ["child", "server"])
@pytest.mark.parametrize(("kills", "status"), [(1, "passed"), (ATTEMPTS, "grader_fault")])
def test_a_kill_from_outside_is_retried_and_then_reported(
    confinement, tmp_path, victim, kills, status
):
    work = doing("import time; open('begun', 'w').close(); time.sleep(0.05)")
    with Worker(["numpy", "scipy"]) as worker, ThreadPoolExecutor() as threads:
        verdicts = threads.submit(judged, worker, tmp_path / "a.py", work, ["posterior"])
        hit = set()
        while len(hit) < kills and not verdicts.done():
            server = server_of(worker)
            if server not in hit and os.path.exists(f"/proc/{server}/cwd/begun"):  # noqa: PTH110
                hit.add(server)
                child = int(Path(f"/proc/{server}/task/{server}/children").read_text())
                os.kill(child if victim == "child" else server, signal.SIGKILL)
            time.sleep(0.005)
        assert len(hit) == kills
        assert verdicts.result()["posterior"].status == status


def test_a_missing_package_is_not_the_students_fault():
    with pytest.raises(Unfit, match="no_such_package"):
        Worker(["numpy", "no_such_package"])


def test_hurried_work_is_given_up_early_or_gets_its_usual_verdict(worker, tmp_path):
    cases = replace(BAYES.public_cases, limits=Limits(seconds=2))
    (tmp_path / "quick.py").write_text(doing("return args[0]"))
    quick = read_work(tmp_path / "quick.py")
    assert judge(quick, worker, cases, is_hurried=True) == judge(quick, worker, cases)

    (tmp_path / "slow.py").write_text(doing("import time; time.sleep(0.05)"))
    slow = read_work(tmp_path / "slow.py")
    with pytest.raises(Overdue):
        judge(slow, worker, cases, is_hurried=True)
    assert judge(slow, worker, cases).exercises["posterior"].status == "passed"


def test_no_process_or_file_outlives_its_child(worker, confinement, tmp_path):
    judged(worker, tmp_path / "a.py", doing("open('note', 'w').write('x')"), ["posterior"])
    server = server_of(worker)
    assert Path(f"/proc/{server}/task/{server}/children").read_text() == ""
    assert list(Path(f"/proc/{server}/cwd").iterdir()) == []


def test_without_fork_accidents_are_contained_as_well(tmp_path):
    work = script(
        posterior=doing("while True: pass"),
        cost_threshold="from os import _exit\ndef cost_threshold(c): _exit(0)",
    )
    names = ["posterior", "cost_threshold", "shifted_offset"]
    with Worker(["numpy", "scipy"], fork=False) as worker:
        verdicts = judged(worker, tmp_path / "a.py", work, names, seconds=1)
    assert not_passed(verdicts) == {"posterior": "timeout", "cost_threshold": "crashed"}


def test_required_confinement_never_falls_back_to_none(tmp_path):
    with (
        Worker(["numpy"], confinement="required", fork=False) as worker,
        pytest.raises(Unconfinable),
    ):
        judged(worker, tmp_path / "a.py", right()["posterior"], ["posterior"])


def test_the_global_generators_start_alike_in_every_run(worker, tmp_path):
    work = doing("import random, numpy; return [random.random(), numpy.random.rand(), hash('a')]")
    first, second = (judged(worker, tmp_path / "a.py", work, ["posterior"]) for _ in range(2))
    assert "returned = [" in first["posterior"].example
    assert first == second
