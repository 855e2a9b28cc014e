import os
import re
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
        # jsonschema does without this, and building its grammar is half of nbgrader's start.
        absent = tmp_path_factory.mktemp("absent")
        (absent / "rfc3987_syntax.py").write_text("raise ImportError")
        patch.setenv("PYTHONPATH", str(absent), prepend=os.pathsep)
        run = tmp_path_factory.getbasetemp()
        shared = run.parent if "PYTEST_XDIST_WORKER" in os.environ else run
        patch.setenv("XDG_CACHE_HOME", str(shared / "cache"))
        for name in ("IPYTHONDIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"):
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


@pytest.fixture(scope="module")
def browser():
    """By module, since Playwright's event loop would be in the way of a notebook's kernel."""
    from playwright.sync_api import sync_playwright

    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if not (path := next(found, None)):
        pytest.skip("There is no Chromium on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def window(browser):
    """It reaches this machine's loopback address, and nothing else. Opening one takes a second."""
    with browser.new_context() as context:
        context.set_default_timeout(120_000)
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), lambda route: route.abort())
        context.new_page()  # keeps it open between tests
        yield context


@pytest.fixture
def page(window):
    with window.new_page() as tab:
        yield tab
