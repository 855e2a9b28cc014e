import re

import pytest

from grader.errors import InputError
from tenfold.course.settings import read_settings


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[limits", "not valid TOML"),
        ("format = 2", "Upgrade tenfold"),
        ("[limits]\nexam_questions = []", "belongs at the top"),
        ("due = 2027-01-31", "belongs right below [assignments"),
        ("[limit]", "Did you mean 'limits'?"),
        ("[limits]\nSeconds = 1", "Did you mean 'seconds'?"),
        ("[limits]\nseconds = '3'", "`limits.seconds` has a wrong value. Expected `float`"),
        ("[limits]\nseconds = nan", "`limits.seconds` has a wrong value"),
        ("[assignments.Bayes]", "Did you mean 'bayes'?"),
        ("[assignments.week1]\ntitle = 'A'", "A new one needs a list of `exercises`"),
        ("[assignments.week1]\nexercises = 'pca'", 'Write it like this: exercises = ["'),
        ("[assignments.bayes]\nlimits = { second = 1 }", "Did you mean 'seconds'?"),
        ("[assignments.bayes]\npoints = { posterior = -1 }", "`assignments.bayes.points` has"),
        ("[assignments.bayes]\ndue = 2027-01-31", "needs a line such as timezone"),
        ("timezone = 'UTC'\nassignments.bayes.due = '01/02/2027'", "bayes.due` is not clear"),
        ("timezone = 'Berlin'", "no time zone 'Berlin'"),
        ("[late]\npercent = 10", "Did you mean 'percent_per_day'?"),
        ("assignments = 3", "`assignments` has a wrong value"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, text, expected):
    (tmp_path / "tenfold.toml").write_text(text)
    with pytest.raises(InputError, match=re.escape(expected)):
        read_settings(tmp_path / "tenfold.toml")
