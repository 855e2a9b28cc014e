import json
import zipfile

import pytest

from grader.errors import InputError
from tenfold.course.collecting import collect
from tenfold.course.folder import Course
from tenfold.course.released import Released
from tenfold.platforms import archive
from tests.classroom import collected, notebook_of, zipped


def work(mark):
    return f"def posterior(a, b): return {mark!r}"


def book(mark):
    return json.dumps(notebook_of(work(mark)))


def tree(classroom, step="submitted"):
    """Each file's text, by `student/path`."""
    root = classroom.root / step
    return {
        path.relative_to(root).as_posix().replace("/bayes/", "/", 1): path.read_text("utf-8")
        for path in root.rglob("*")
        if path.is_file()
    }


BB = "Sheet_1_{}_attempt_2027-01-{}-10-00-00"
INDEX = """
submission_7:
  :submitters:
  - {":name": Ann, ":sid": '1', ":email": ann@example.org}
  - :name: !binary Qm8=
    :email: bo@example.org
  :created_at: 2027-01-30 02:00:00.500000000 -08:00
"""
NOON = "2027-01-30 10:00:00.000000 UTC"

DOWNLOADS = {
    "moodle": (
        {
            "Zoë O'Neil_11_assignsubmission_file/Bayes (1).ipynb": book(1),
            "Zoë O'Neil_11_assignsubmission_file/.ipynb_checkpoints/bayes-checkpoint.ipynb": book(
                0
            ),
            "Zoë O'Neil_11_assignsubmission_file/timestamp.txt": "1999-01-01",
            "Ann Lee_12_assignsubmission_file_/w.zip": zipped(
                {"a/b.zip": zipped({"c/bayes.py": work(2), "c/utils.py": ""}), "__MACOSX/._x": ""}
            ),
            "Ann Lee_13_assignsubmission_file_bayes.py": work(3),
            "Team [A]_14_assignsubmission_file/bayes.py": work(4),
        },
        {
            "Zoë O'Neil/bayes.ipynb": book(1),
            "Zoë O'Neil/own-timestamp.txt": "1999-01-01",
            "Ann Lee_12/bayes.py": work(2),
            "Ann Lee_12/utils.py": "",
            "Ann Lee_13/bayes.py": work(3),
            "Team _A_/bayes.py": work(4),
        },
    ),
    "canvas": (
        {
            "leeann_12_900_bayes.ipynb": book(0),
            "leeann_12_901_bayes-1.ipynb": book(1),
            "leeann_12_902_utils-2.py": "",
            "leeann_LATE_13_903_my_2_3_try.py": work(2),
            "LATE_anon_x7Yz_904_bayes.py": work(3),
        },
        {
            "leeann_12/bayes.ipynb": book(1),
            "leeann_12/utils.py": "",
            "leeann_13/bayes.py": work(2),
            "anon_x7Yz/bayes.py": work(3),
        },
    ),
    "ilias": (
        {
            "Blatt 1/Abgaben/Team 5/Lee_Ann_a_lee_12/bayes.py": work(0),
            "Blatt 1/Abgaben/Team 5/Lee_Ann_a_lee_12/LATE - bayes.py": work(1),
            "Blatt 1/Abgaben/Team 5/van_Dam_Bo_bo_13/utils.py": "",
            "Blatt 1/Abgaben/Kim_Cy_cy_14/bayes.py": work(2),
        },
        {
            "Lee_Ann_a_lee_12/bayes.py": work(1),
            "Lee_Ann_a_lee_12/utils.py": "",
            "van_Dam_Bo_bo_13/bayes.py": work(1),
            "van_Dam_Bo_bo_13/utils.py": "",
            "Kim_Cy_cy_14/bayes.py": work(2),
        },
    ),
    "blackboard": (
        {
            BB.format("s_ann", 30) + "_bayes.py": work(1),
            BB.format("s_ann", 30) + ".txt": "Name: Ann Lee (s_ann)",
            BB.format("s_ann", 29) + "_bayes.ipynb": book(0),
            BB.format("bo", 30) + "_bayes.py": work(2),
        },
        {
            "s_ann/bayes.py": work(1),
            "s_ann/receipt.txt": "Name: Ann Lee (s_ann)",
            "s_ann/timestamp.txt": NOON,
            "bo/bayes.py": work(2),
            "bo/timestamp.txt": NOON,
        },
    ),
    "gradescope": (
        {"export/submission_metadata.yml": INDEX, "export/submission_7/bayes.py": work(1)},
        {
            f"{name}@example.org/{file}": text
            for name in ("ann", "bo")
            for file, text in {
                "bayes.py": work(1),
                "timestamp.txt": NOON.replace(".0", ".5"),
            }.items()
        },
    ),
    "plain": (
        {
            "week/ann/bayes/bayes.py": work(1),
            "week/ann/bayes/timestamp.txt": NOON,
            "week/bo_bayes.ipynb": book(2),
            "week/cy.zip": zipped({"sheet\\mine.py": work(3)}),
        },
        {
            "ann/bayes.py": work(1),
            "ann/timestamp.txt": NOON,
            "bo/bayes.ipynb": book(2),
            "cy/bayes.py": work(3),
        },
    ),
}


@pytest.mark.parametrize("platform", DOWNLOADS)
def test_each_platform_s_download_is_filed_and_again_changes_nothing(classroom, platform):
    files, expected = DOWNLOADS[platform]
    (classroom.root / "download.zip").write_bytes(zipped(files))
    done = classroom.run("tenfold", "collect", "bayes", "download.zip", "--json")
    first, kept = json.loads(done.stdout), tree(classroom, "attempts")

    assert (first["platform"], first["not_placed"], first["problems"]) == (platform, {}, {})
    assert tree(classroom) == expected
    assert bool(kept) == (platform in ("canvas", "ilias", "blackboard"))
    assert set(kept.values()) <= {work(0), book(0), NOON.replace("30", "29")}
    assert bool(first["late"]) == (platform in ("canvas", "ilias"))

    assert collected(classroom, files).unchanged == first["new"]
    assert (tree(classroom), tree(classroom, "attempts")) == (expected, kept)


@pytest.mark.parametrize("path", ["ann/bayes.py", "all/ann/bayes/bayes.py", "ann/bayes_final.py"])
def test_a_folder_with_a_lone_student(classroom, tmp_path, path):
    (tmp_path / "in" / path).parent.mkdir(parents=True)
    (tmp_path / "in" / path).write_text(work(1))
    collect(Released.open(Course(classroom.root), "bayes"), tmp_path / "in")
    assert tree(classroom) == {"ann/bayes.py": work(1)}


def test_a_download_that_was_zipped_again(classroom):
    files, expected = DOWNLOADS["moodle"]
    assert collected(classroom, {"week 1/all.zip": zipped(files)}).platform == "moodle"
    assert tree(classroom) == expected


def test_new_work_counts_and_nothing_is_lost_or_rolled_back(classroom):
    first, second = ({"Ann_1_assignsubmission_file/bayes.py": work(n)} for n in (1, 2))
    collected(classroom, first)
    classroom.hand_in("Ann", work("mended"))
    assert collected(classroom, first).unchanged == ["Ann"]
    assert collected(classroom, second).updated == ["Ann"]
    assert "later download" in collected(classroom, first).not_placed["Ann"]
    assert collected(classroom, {"Ann_2_assignsubmission_file/bayes.py": work(3)}).new == ["Ann_2"]
    assert tree(classroom) == {"Ann/bayes.py": work(2), "Ann_2/bayes.py": work(3)}
    assert tree(classroom, "attempts") == {"Ann/1/bayes.py": work("mended")}


def test_a_student_may_go_back_to_an_earlier_version(classroom):
    for day, version in enumerate("ABA"):
        own = {"Ann_1_assignsubmission_file/bayes.py": work(version)}
        collected(classroom, own | {"Bo_2_assignsubmission_file/bayes.py": work(day)})
    assert tree(classroom)["Ann/bayes.py"] == work("A")


@pytest.mark.parametrize(
    ("paths", "students"),
    [
        (
            ["ML_27_Sheet_1/in/Lee_Ann_a_1/bayes.py", "ML_27_Sheet_1/in/Ray_Bo_b_2/a.py"],
            "Lee_Ann_a_1 Ray_Bo_b_2",
        ),
        (["ML_27_Sheet_1/in/Lee_Ann_a_1/bayes.py"], "Lee_Ann_a_1"),
        (["ML_27_Sheet_1/ann/bayes.py", "ML_27_Sheet_1/bo/bayes.py"], "ann bo"),
        (["in/ann.ipynb", "in/bo.ipynb", "in/bayes.ipynb"], "ann bo"),
        (["bayes/ann/bayes.py", "bayes/bo/bayes.py"], "ann bo"),
    ],
)
def test_students_are_not_merged(classroom, paths, students):
    assert collected(classroom, {path: work(path) for path in paths}).new == students.split()


def test_an_older_download_does_not_replace_a_later_attempt(classroom):
    for day in (30, 29):
        collected(classroom, {BB.format("ann", day) + "_bayes.py": work(day)})
    assert tree(classroom)["ann/bayes.py"] == work(30)
    assert tree(classroom, "attempts")["ann/1/bayes.py"] == work(29)


def test_what_cannot_be_placed_or_graded_is_listed_and_stays_inside(classroom, monkeypatch):
    monkeypatch.setattr(archive, "MAX_HAND_IN_MB", 1)
    link = zipfile.ZipInfo("Link_6_assignsubmission_file/bayes.py")
    link.external_attr = 0o120777 << 16
    deep = work(1)
    for _ in range(6):
        deep = zipped({"a.zip": deep})
    hand_ins = {
        "Fine_1": {"bayes.py": work(1), "../../../out.py": "", "a": "", "a/b.txt": ""},
        "Climbs_2": {"w.zip": zipped({"../Fine/bayes.py": work(0), "/out.py": ""})},
        ".._3": {"bayes.py": work(3)},
        "Bomb_4": {"w.zip": zipped({"zeros": bytes(2**21)})},
        "Deep_5": {"w.zip": deep},
        "Damaged_7": {"w.zip": "PK nonsense"},
        "Twice_8": {"bayes.py": work(1), "w.zip": zipped({"bayes.py": work(2)})},
    }
    files = {
        f"{who}_assignsubmission_file/{k}": v
        for who, own in hand_ins.items()
        for k, v in own.items()
    }
    before = set(classroom.root.parent.rglob("*"))

    report = collected(classroom, files | {"notes.txt": "", link: "/etc/hostname"})

    assert set(report.problems) == {"Climbs", "Bomb", "Deep", "Damaged", "Twice"}
    assert "different answers" in report.problems["Twice"]
    reasons = " ".join(report.not_placed.values())
    for reason in ("leads out", "a link", "whose it is", "more than", "nested", "damaged zip"):
        assert reason in reasons
    assert tree(classroom)["Fine/bayes.py"] == work(1)
    assert tree(classroom)["unnamed/bayes.py"] == work(3)
    new = {p for p in classroom.root.parent.rglob("*") if p.is_file()} - before
    outside = {
        p.name for p in new if not p.match("submitted/*/bayes/*") and not p.match("bayes/*/*")
    }
    assert outside == {"download.zip", "origins.json"}


@pytest.mark.parametrize(
    ("content", "expected"),
    [(b"text", "not a zip"), (zipped({"a.txt": ""}), "no student's work"), (zipped({}), "no stud")],
    ids=range(3),
)
def test_a_wrong_download_is_refused(classroom, content, expected):
    (classroom.root / "a.zip").write_bytes(content)
    assert expected in classroom.run("tenfold", "collect", "bayes", "a.zip", code=2).stderr


def test_too_many_files_are_refused_before_any_is_written(classroom, monkeypatch):
    monkeypatch.setattr(archive, "MAX_ENTRIES", 2)
    with pytest.raises(InputError, match="more than 2 files"):
        collected(classroom, {f"s{n}/bayes.py": work(n) for n in range(3)})
    assert tree(classroom) == {}
