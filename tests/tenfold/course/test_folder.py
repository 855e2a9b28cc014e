from tenfold.course.folder import Course
from tests.classroom import run


def test_a_course_that_a_student_hands_in_is_not_taken_for_one(classroom):
    path = classroom.hand_in("a", "format = 1", "tenfold.toml")
    assert Course.around(path) == Course(classroom.root.resolve())
    inner = Course.create(classroom.root / "trial")
    assert Course.around(inner.root / "release") == inner


def test_init_replaces_nothing_and_each_course_has_its_own_secret(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a/nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'ml'")
    for folder in ("a", "b"):
        run("tenfold", "init", folder, cwd=tmp_path)
    first = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    run("tenfold", "init", "a", cwd=tmp_path)
    assert {path: path.read_bytes() for path in first} == first
    assert first[tmp_path / "a/nbgrader_config.py"].startswith(
        b"c.CourseDirectory.course_id = 'ml'\n"
    )
    assert Course(tmp_path / "a").secret != Course(tmp_path / "b").secret
    assert (tmp_path / "a/private").stat().st_mode & 0o077 == 0
