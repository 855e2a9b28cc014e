import pytest

from grader.errors import InputError
from tenfold.platforms import rosters

CANVAS = """Student,ID,SIS Login ID,Section,Quiz (7),Sheet 1: Bayes (8),Current Score
    Points Possible,,,,10.00,58.00,(read only)
"Lee, Ann",12,alee,A,9.00,,90.00
"Kim, Bo",13,bkim,A,,EX,
"Roe, Cy",14,croe,A,,,
"""


ENGLISH = """Identifier,Full name,ID number,Grade,Maximum grade,Can be changed
Participant 1,Ann,77,,20.00,Yes
"""


@pytest.mark.parametrize(
    ("read", "text", "expected"),
    [
        (lambda path: rosters.moodle(path, None), "a,b\n1,2", "is not Moodle's"),
        (lambda path: rosters.moodle(path, None), ENGLISH + ENGLISH.split("\n")[1], "two rows"),
        (lambda path: rosters.canvas(path, None, "svm"), CANVAS, r"Quiz \(7\), Sheet 1"),
        (lambda path: rosters.canvas(path, None, "svm"), CANVAS.replace(" (7)", ""), "--column"),
        (lambda path: rosters.canvas(path, "Score", "svm"), CANVAS, "--column"),
    ],
)
def test_an_unclear_table_is_refused(tmp_path, read, text, expected):
    (tmp_path / "in.csv").write_text(text)
    with pytest.raises(InputError, match=expected):
        read(tmp_path / "in.csv")


def test_a_name_matches_in_either_order_unless_two_bear_it(tmp_path):
    (tmp_path / "in.csv").write_text(CANVAS + '"Cy Roe",15,cy,A,,,\n')
    roster = rosters.canvas(tmp_path / "in.csv", None, "bayes")
    found = [roster.rows_of(name, None, name) for name in ("Ann Lee", "lee_ann", "Cy Roe")]
    assert found == [["12"], ["12"], []]
