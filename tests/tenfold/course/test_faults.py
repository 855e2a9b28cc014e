"""Whatever befalls a run of `tenfold grade`, the next one ends with the same marks."""

import json
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from grader.errors import InputError
from grader.running.pool import Pool
from tenfold.cli.grade import grade
from tenfold.course import gradebook, storing
from tenfold.course.folder import Course
from tenfold.course.grading import grade_class
from tenfold.course.released import Released
from tenfold.course.turns import turn
from tests.classroom import Classroom, doing, mistake, run, script, totals, wait_for

GRADE = ["tenfold", "grade", "bayes", "--jobs=2"]


def fill(classroom, size):
    slips = [{}, {"posterior": mistake("posterior", "priors_ignored")}, {"posterior": doing("1/0")}]
    for number in range(size):
        classroom.hand_in(f"s{number:02}", script(**slips[number % 3]))


def set_limit(classroom, seconds):
    (classroom.root / "tenfold.toml").write_text(f"limits.seconds = {seconds}")


def outcome(classroom):
    """The marks, and every file that grading makes."""
    files = {
        path.relative_to(classroom.root): path.read_bytes()
        for folder in ("autograded", "feedback", "private/bayes/verdicts")
        for path in (classroom.root / folder).rglob("*")
        if path.is_file()
    }
    return classroom.auto_scores(), files


def processes_in(folder):
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        with suppress(OSError):
            found += [link.parent.name] * link.readlink().is_relative_to(folder)
    return found


def started(classroom, scratch, *options):
    """As from a terminal: a job in a shell's background would inherit that Ctrl-C is ignored."""
    return subprocess.Popen(
        ["env", "--default-signal=INT", f"TMPDIR={scratch}", *GRADE, *options],
        cwd=classroom.root,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )


@pytest.mark.journey
def test_interrupted_runs_resume_and_leave_nothing_behind(classroom, tmp_path):
    fill(classroom, 30)
    classroom.hand_in("looping", script(posterior=doing("while True: pass")))
    set_limit(classroom, 2)
    undisturbed = Classroom(shutil.copytree(classroom.root, tmp_path / "undisturbed"))
    start = time.monotonic()
    undisturbed.run(*GRADE)
    duration, rng = time.monotonic() - start, random.Random(0)

    (scratch := tmp_path / "scratch").mkdir()
    verdicts, endings = classroom.root / "private/bayes/verdicts", []
    for number, blow in enumerate([signal.SIGKILL, signal.SIGINT] * 2):
        with started(classroom, scratch, "--force") as process:
            wait_for(lambda: processes_in(scratch))
            wait_for(lambda: number or any(verdicts.glob("*.json")))  # noqa: B023
            time.sleep(rng.uniform(0, duration / 3) * bool(number))
            process.send_signal(blow)
            assert b"Traceback" not in process.stderr.read()
        endings.append(process.returncode)
        wait_for(lambda: not processes_in(scratch))
        assert list(scratch.iterdir()) == []

    assert endings[0] == -signal.SIGKILL
    assert set(endings) <= {0, 130, -signal.SIGKILL}  # A later run may have been too quick.
    kept = sum(bool(json.loads(path.read_bytes())["release"]) for path in verdicts.glob("*.json"))
    assert f"{31 - kept} graded, {kept} unchanged" in classroom.run(*GRADE).stdout
    assert outcome(classroom) == outcome(undisturbed)


def test_ctrl_c_does_not_wait_for_an_endless_loop(classroom):
    classroom.hand_in("a", script(posterior=doing("open('begun', 'w')\nwhile True: pass")))
    set_limit(classroom, 100)
    with started(classroom, classroom.root) as process:
        wait_for(lambda: any(classroom.root.glob("tenfold-*/begun")))
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == 130
    assert classroom.auto_scores() == {}


def test_a_run_that_dies_after_the_gradebook_vouches_for_nothing(classroom, monkeypatch):
    """Even if the work is then put back as it was, which the old record would fit."""
    classroom.hand_in("a", script())
    classroom.grade()
    classroom.hand_in("a", script(posterior=doing("1/0")))
    monkeypatch.chdir(classroom.root)
    monkeypatch.setattr(storing, "with_page", lambda *args: sys.exit())
    with pytest.raises(SystemExit):
        grade("bayes")
    assert classroom.auto_scores()["a"]["posterior"] == 0

    classroom.hand_in("a", script())
    classroom.run("tenfold", "export", "bayes", code=1)
    assert "1 graded" in classroom.run(*GRADE).stdout


def test_an_export_waits_for_a_run(classroom):
    command, pipes = ["tenfold", "export", "bayes"], {"stderr": subprocess.PIPE}
    with turn(Released.open(Course(classroom.root), "bayes")):
        export = subprocess.Popen(command, cwd=classroom.root, **pipes)
        assert b"Waiting" in export.stderr.readline()
    export.communicate()
    assert export.returncode == 0


def test_odd_names_in_one_hand_in_stop_no_one(classroom):
    notebook = classroom.notebook()
    notebook["cells"][0]["attachments"] = {"\ud83d.png": {"image/png": "AAAA"}}
    classroom.hand_in("attached", notebook)
    classroom.hand_in("latin", "x = 1", "\udcfcbung.py")
    classroom.hand_in("long", f"import {'a' * 245}\n{script()}")
    classroom.hand_in("long", "", f"{'a' * 245}.py")
    classroom.hand_in("wordy", f"# important: activate the venv\n{script()}")
    for number in range(201):
        classroom.hand_in("wordy", "", f"venv/m{number}.py")
    scores = totals(classroom.grade(code=1))
    assert scores == {"attached": 25, "latin": None, "long": None, "wordy": 25}


def test_two_runs_at_once_take_turns(classroom):
    fill(classroom, 9)
    runs = [subprocess.Popen(GRADE, cwd=classroom.root, stdout=subprocess.PIPE) for _ in range(2)]
    lasts = sorted(process.communicate()[0].splitlines()[-1][:21] for process in runs)
    assert [process.returncode for process in runs] == [0, 0]
    assert lasts == [b"0 graded, 9 unchanged", b"9 graded, 0 unchanged"]


def test_a_locked_gradebook_is_waited_for_and_then_reported(classroom, monkeypatch):
    fill(classroom, 2)
    monkeypatch.chdir(classroom.root)
    with closing(sqlite3.connect("gradebook.db", check_same_thread=False)) as other:
        other.execute("begin immediate")
        with monkeypatch.context() as patch, pytest.raises(InputError, match="locked"):  # noqa: PT012
            patch.setattr(gradebook, "LOCKED_SECONDS", 0.1)
            grade("bayes")
        assert list(Path("feedback").iterdir()) == []

        (unlock := threading.Timer(2, other.rollback)).start()
        grade("bayes")
        unlock.join()
    assert {s: own["posterior"] for s, own in classroom.auto_scores().items()} == {
        "s00": 3,
        "s01": 0,
    }


def test_endless_loops_wait_until_everyone_else_has_their_feedback(classroom):
    fill(classroom, 18)
    for student in ("a-looping", "b-looping"):
        classroom.hand_in(student, script(posterior=doing("while True: pass")))
    set_limit(classroom, 2.5)
    released = Released.open(Course(classroom.root), "bayes")
    pool = Pool(lambda: released.worker(confined=True))

    steps = grade_class(released, pool, released.course.students("bayes"), jobs=2)
    for _ in range(18):
        assert next(steps).student.startswith("s")
    assert len(list(classroom.root.glob("feedback/*"))) == len(classroom.auto_scores()) == 18
    assert [each.record.result.exercises["posterior"].status for each in steps] == ["timeout"] * 2


@pytest.fixture
def small_disk(tmp_path):
    """A disk of 4 MB in a mount namespace: its path here and there, and how to run things there."""
    (mount := tmp_path / "disk").mkdir()
    hold = 'mount -t tmpfs -o size=4m tmpfs "$0" && echo mounted && cat'
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["unshare", "-Urm", "sh", "-c", hold, mount], **pipes) as holder:
        if not holder.stdout.readline():
            pytest.skip("This system allows no mount namespace.")
        enter = ["nsenter", f"--target={holder.pid}", "-U", "-m", "--preserve-credentials", "env"]
        yield Path(f"/proc/{holder.pid}/root{mount}"), mount, enter


def fill_up(disk, leaving):
    (disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).free - leaving))


@pytest.mark.parametrize("leaving", [0, 150_000], ids=["at once", "on the way"])
def test_a_full_disk_stops_the_run_and_loses_nothing(classroom, small_disk, leaving):
    disk, mount, enter = small_disk
    fill(classroom, 6)
    cramped = Classroom(shutil.copytree(classroom.root, disk / "course"))
    command = [*enter, f"--chdir={mount}/course", *GRADE]

    fill_up(disk, leaving)
    complaint = run(*command, cwd="/", code=2).stderr
    assert "full" in complaint
    assert complaint.count("\n") == 1

    (disk / "filler").unlink()
    run(*command, cwd="/")
    classroom.run(*GRADE)
    copy = Classroom(shutil.copytree(cramped.root, classroom.root.with_name("copy")))
    assert outcome(copy) == outcome(classroom)


def test_a_full_scratch_disk_is_not_charged_to_the_student(classroom, small_disk):
    disk, mount, enter = small_disk
    classroom.hand_in("a", script(posterior=doing("import numpy; numpy.save('a', [0] * 10**4)")))
    command = [*enter, f"--chdir={classroom.root}", f"TMPDIR={mount}", *GRADE, "--json"]

    fill_up(disk, 8192)
    result = json.loads(run(*command, cwd="/", code=1).stdout)["students"]["a"]
    assert result["score"] is None
    assert "is full" in result["problem"]

    (disk / "filler").unlink()
    assert json.loads(run(*command, cwd="/").stdout)["students"]["a"]["score"] == 25
