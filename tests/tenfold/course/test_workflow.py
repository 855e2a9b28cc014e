"""nbgrader's whole workflow: its exchange, formgrader in a browser, and PostgreSQL."""

import base64
import json
import os
import socket
import subprocess
import time
from datetime import timedelta
from uuid import uuid4

import pytest
import sqlalchemy as sql
from nbgrader.api import Gradebook

from tenfold.course.folder import Course
from tenfold.course.release import release
from tenfold.notebooks import build, samples
from tests.classroom import BAYES, mistake, right, run, script

pytestmark = pytest.mark.journey

NO_LOG_SPACE = {"posterior": mistake("posterior", "no_log_space")}


def test_from_release_to_fetched_feedback_through_the_exchange(classroom, tmp_path):
    exchange, home = tmp_path / "exchange", tmp_path / "home"
    exchange.mkdir()
    home.mkdir()
    shared = f"""
c.Exchange.root = {str(exchange)!r}
c.Exchange.cache = {str(tmp_path / "cache")!r}
c.CourseDirectory.course_id = "ml"
"""
    (home / "nbgrader_config.py").write_text(shared, "utf-8")
    with (classroom.root / "nbgrader_config.py").open("a", encoding="utf-8") as config:
        config.write(shared)

    classroom.run("nbgrader", "release_assignment", "bayes")
    run("nbgrader", "fetch_assignment", "bayes", cwd=home)
    path = home / "bayes/bayes.ipynb"
    written = dict.fromkeys(BAYES.scheme.written, "Because.")
    notebook = samples.filled(json.loads(path.read_bytes()), right() | NO_LOG_SPACE | written)
    notebook["cells"] = [cell for cell in notebook["cells"] if "@demo" not in str(cell["source"])]
    path.write_bytes(build.dumps(notebook))
    validated = run("nbgrader", "validate", path, cwd=home).stdout
    assert "VALIDATION FAILED ON 1 CELL(S)" in validated
    assert "log-likelihoods underflow" in validated
    run("nbgrader", "submit", "bayes", cwd=home)
    classroom.run("nbgrader", "collect", "bayes")

    assert [result["score"] for result in classroom.grade().values()] == [24]
    classroom.run("nbgrader", "release_feedback", "bayes")
    run("nbgrader", "fetch_feedback", "bayes", cwd=home)
    (page,) = home.glob("bayes/feedback/*/bayes.html")
    assert "Stay in log space" in page.read_text("utf-8")


@pytest.fixture
def formgrader(classroom):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = [f"--port={port}", "--ip=127.0.0.1", "--IdentityProvider.token=test", "--allow-root"]
    command = ["jupyter-server", *options, "--ServerApp.port_retries=0"]
    with subprocess.Popen(command, cwd=classroom.root, stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def test_an_assistant_marks_a_written_answer_in_formgrader(classroom, page, formgrader, tmp_path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(3, 2))
    figure.subplots().plot([0, 1, 0])
    figure.savefig(tmp_path / "plot.png")
    attack = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
    notebook = classroom.notebook(**NO_LOG_SPACE, why_linear=f"The squares cancel. {attack}")
    shown = [
        {"image/png": base64.b64encode((tmp_path / "plot.png").read_bytes()).decode()},
        {"text/html": attack, "text/plain": attack},
        {"application/javascript": "window.ran = 1"},
        {"image/svg+xml": "<svg onload='window.ran = 1'/>"},
        {"text/markdown": attack},
    ]
    outputs = [{"output_type": "display_data", "data": data, "metadata": {}} for data in shown]
    notebook["cells"] += [
        build.new_cell("code", f"plot()  # {attack}", "a") | {"outputs": outputs},
        build.new_cell("raw", attack, "b", raw_mimetype="text/html"),
        build.new_cell("markdown", f"$${attack}$$ [link](javascript:window.ran=1)", "c"),
    ]
    classroom.hand_in("ann", notebook)
    classroom.grade()
    with classroom.gradebook() as book:
        submission = book.find_submission_notebook("bayes", "bayes", "ann").id

    # Formgrader does not start without MathJax, which it loads from the web.
    page.add_init_script(
        "window.MathJax = {Hub: {Config() {}, Startup: {signal: {Interest() {}}}}}"
    )
    page.goto(f"{formgrader}/login?next=/formgrader/submissions/{submission}/")
    page.fill("#password_input", "test")
    page.click("#login_submit")
    page.wait_for_url("**/formgrader/submissions/*/")

    text = page.inner_text("body")
    for expected in ("joint = np.exp(log_likelihoods)", "underflow to 0", "The squares cancel."):
        assert expected in text
    assert page.eval_on_selector("img[src^='data:image/png']", "image => image.naturalWidth") == 300
    assert page.evaluate("window.ran") is None
    assert page.locator("a[href^='javascript:window']").count() == 0
    page.wait_for_function("document.querySelector('input#posterior').placeholder == 2")
    page.wait_for_load_state("networkidle")
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.fill("input#why_linear", "1.5")
        page.keyboard.press("Tab")
    page.screenshot(path=tmp_path / "formgrader.png", full_page=True)

    classroom.grade()
    assert "<strong>25.5</strong>" in classroom.page("ann")


@pytest.fixture
def postgres():
    """A new database on the server that TENFOLD_TEST_POSTGRES names."""
    if not (server := os.environ.get("TENFOLD_TEST_POSTGRES")):
        pytest.skip("TENFOLD_TEST_POSTGRES names no PostgreSQL server.")
    name = f"test_{uuid4().hex}"
    with sql.create_engine(
        server, isolation_level="AUTOCOMMIT", poolclass=sql.NullPool
    ).connect() as db:
        db.execute(sql.text(f"create database {name}"))
        yield sql.make_url(server).set(database=name).render_as_string(hide_password=False)
        db.execute(sql.text(f"drop database {name} with (force)"))


def test_the_gradebook_on_postgresql(classroom, postgres):
    (classroom.root / "gradebook.db").unlink()
    with (classroom.root / "nbgrader_config.py").open("a") as config:
        config.write(f"c.CourseDirectory.db_url = {postgres!r}\n")
    (classroom.root / "tenfold.toml").write_text(
        'timezone = "UTC"\nlate.percent_per_day = 50\nassignments.bayes.due = 2027-01-31T12:00:00'
    )
    release(Course(classroom.root), BAYES)
    classroom.hand_in("Zoë O'Neil", script(**NO_LOG_SPACE))
    classroom.hand_in("late", classroom.notebook())
    classroom.hand_in("late", "2027-02-01 18:00:00 UTC", "timestamp.txt")
    classroom.grade()
    with Gradebook(postgres) as book:
        assert book.find_submission("bayes", "late").late_submission_penalty == 25
        book.grant_extension("bayes", "late", days=1)
        book.find_grade("why_linear", "bayes", "bayes", "Zoë O'Neil").manual_score = 2
        book.db.commit()
    classroom.hand_in("Zoë O'Neil", script())

    classroom.run("nbgrader", "autograde", "bayes", "--force")
    classroom.grade()

    with Gradebook(postgres) as book:
        late, zoe = (book.find_submission("bayes", name) for name in ("late", "Zoë O'Neil"))
        assert (late.score, late.late_submission_penalty, late.extension) == (
            25,
            12.5,
            timedelta(1),
        )
        assert (zoe.score, zoe.needs_manual_grade) == (27, True)
    assert not (classroom.root / "gradebook.db").exists()
