"""`tenfold grade --scheduler`, on a real cluster of separate processes on this machine."""

import json
import os
import pickle
import shutil
import socket
import subprocess
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pytest

from grader.errors import Unfit
from grader.judging.judge import judge
from grader.running.launchers import ForkServer
from tenfold import cluster
from tenfold.course.folder import Course
from tenfold.course.released import Released
from tests.classroom import Classroom, doing, mistake, script, wait_for


@dataclass
class LocalCluster:
    address: str
    folder: Path
    stack: ExitStack

    def start(self, name, *command):
        """Each process has a folder of its own, which is also its temporary one."""
        (home := self.folder / name).mkdir()
        process = self.stack.enter_context(
            subprocess.Popen(
                ["dask", *command, "--host=127.0.0.1", "--no-dashboard"],
                cwd=home,
                env=os.environ | {"TMPDIR": str(home)},
                stderr=self.stack.enter_context((home / "log").open("w")),
            )
        )
        self.stack.callback(process.kill)
        return process

    def worker(self, name):
        return self.start(name, "worker", self.address, "--nthreads=1", "--no-nanny")

    def await_joining(self, *names):
        logs = [self.folder / name / "log" for name in names]
        wait_for(lambda: all("Registered to" in log.read_text() for log in logs))


@pytest.fixture(scope="module")
def dask(tmp_path_factory, confinement):
    """A scheduler with one worker."""
    with ExitStack() as stack:
        local = LocalCluster("", tmp_path_factory.mktemp("dask"), stack)
        sign = local.folder / "scheduler.json"
        options = ["--port=0", "--dashboard-address=127.0.0.1:0", f"--scheduler-file={sign}"]
        local.start("scheduler", "scheduler", *options)
        wait_for(lambda: sign.exists() and sign.read_text().endswith("}"))
        local.address = json.loads(sign.read_text())["address"]
        local.worker("steady")
        yield local


@pytest.mark.journey
def test_a_cluster_gives_the_same_results_although_a_worker_is_killed(classroom, dask, tmp_path):
    doomed = dask.worker("doomed")
    secret = classroom.root / "private/secret"
    classroom.hand_in("prying", script(posterior=doing(f"open({str(secret)!r})")))
    classroom.hand_in("mistaken", script(posterior=mistake("posterior", "priors_ignored")))
    classroom.hand_in("slow", script(posterior=doing("import time; time.sleep(0.05)")))
    classroom.hand_in("modular", "from mine import *")
    classroom.hand_in("modular", script(), "mine.py")
    for number in range(8):
        work = doing("import time; open('begun', 'w'); time.sleep(0.01)")
        classroom.hand_in(f"s{number}", script(posterior=work))
    local = Classroom(shutil.copytree(classroom.root, tmp_path / "local"))
    expected = local.grade()
    dask.await_joining("steady", "doomed")

    command = ["tenfold", "grade", "bayes", "--json", f"--scheduler={dask.address}"]
    with subprocess.Popen(command, cwd=classroom.root, stdout=subprocess.PIPE) as grading:
        wait_for(lambda: any(dask.folder.glob("doomed/tenfold-*/begun")))
        doomed.kill()
        assert json.load(grading.stdout)["students"] == expected
    assert grading.returncode == 0
    assert expected["prying"]["exercises"]["posterior"]["status"] == "error"
    assert classroom.auto_scores() == local.auto_scores()
    wait_for(lambda: not any(dask.folder.glob("doomed/tenfold-*")))


def test_a_job_holds_no_secret_and_no_expected_output(classroom, worker):
    released, sent = Released.open(Course(classroom.root), "bayes"), []

    class Tapped:
        def run(self, job):
            sent.append(pickle.dumps(job))
            return worker.run(job)

    classroom.hand_in("a", script())
    judge(released.work_in(classroom.folder("a")), Tapped(), released.public, released.hidden)
    case = released.hidden.exercises["posterior"].families[0].cases[0].data
    assert case["args"][0]["array"].encode() in sent[0]
    for private in (case["expected"]["numbers"], released.course.secret, str(classroom.root)):
        assert private.encode() not in sent[0]


def test_a_worker_that_lacks_a_package_or_differs_from_us_refuses(dask, monkeypatch):
    with pytest.raises(Unfit, match=r"worker tcp://.* refuses.*no_such_package"):
        cluster.Cluster(dask.address, ("numpy", "no_such_package"))
    monkeypatch.setattr(cluster, "_engine", lambda: "older")
    with pytest.raises(Unfit, match="another version"):
        cluster.Cluster(dask.address, ("numpy",))


def test_a_worker_that_cannot_confine_refuses(monkeypatch):
    monkeypatch.setattr(ForkServer, "obstacle", lambda self: "no Landlock")
    with pytest.raises(Unfit, match="no Landlock"):
        cluster._check(cluster._engine(), ("numpy",))


def test_a_missing_scheduler_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        with pytest.raises(Unfit, match="No Dask scheduler answers"):
            cluster.Cluster(f"127.0.0.1:{unanswered.getsockname()[1]}", ("numpy",))
