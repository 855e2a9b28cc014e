import os
import shutil
import sysconfig

import pytest
from hypothesis import settings

from grader.running.worker import Worker
from tenfold import catalogue
from tenfold.course.folder import Course
from tenfold.course.release import release
from tests.classroom import Classroom

settings.register_profile(
    "tenfold", derandomize=True, deadline=None, database=None, max_examples=25
)
settings.load_profile("tenfold")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI every tool is there, so a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session", autouse=True)
def own_environment(tmp_path_factory):
    """Commands come from this environment, and nothing is left in the user's folders."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
        for name in ("XDG_CACHE_HOME", "IPYTHONDIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"):
            patch.setenv(name, str(tmp_path_factory.mktemp("user")))
        yield


@pytest.fixture(scope="session")
def worker():
    with Worker(("numpy", "scipy")) as worker:
        yield worker


@pytest.fixture(scope="session")
def confinement(worker):
    if obstacle := worker.obstacle():
        pytest.skip(f"There is no confinement: {obstacle}")


@pytest.fixture(scope="session")
def released_course(tmp_path_factory):
    course = Course.create(tmp_path_factory.mktemp("course"))
    release(course, catalogue.assignment("bayes"))
    return course.root


@pytest.fixture
def classroom(released_course, confinement, tmp_path):
    """A course with `bayes` released, which has since been moved."""
    return Classroom(shutil.copytree(released_course, tmp_path / "Übung 1"))
