import json

from tests.classroom import doing, mistake, script

NO_LOG_SPACE = mistake("posterior", "no_log_space")


def test_the_report_says_what_to_teach_next(classroom):
    for student, posterior in {
        "<i>ann": NO_LOG_SPACE,
        "bo": mistake("posterior", "padded_denominator"),
        "cy": doing("return _solution(*args) ** 2"),
        "di": doing("return [[p * p for p in row] for row in _solution(*args)]"),
        "ed": doing("return _solution(*args) ** 3"),
    }.items():
        classroom.hand_in(student, script(posterior=posterior))
    classroom.hand_in("idle", NO_LOG_SPACE)
    classroom.hand_in("broken", b"{")
    classroom.grade(code=1)

    done = json.loads(classroom.run("tenfold", "report", "bayes", "--json").stdout)

    assert set(done["attention"]) == {"idle", "broken"}
    page = (classroom.root / "exports/bayes-report.html").read_text("utf-8")
    assert "The hardest exercise was <code>posterior</code>, where the class earned 33%" in page
    known, unknown = page.split("with no diagnosis")
    assert "&lt;i&gt;ann; bo; idle" in known
    assert ">cy; di<" in unknown
    assert "http" not in page.replace("http-equiv", "")
