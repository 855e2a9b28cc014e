import pytest

from tenfold.catalogue import assignments
from tests.mutation.grading import equivalent, grade_mutants
from tests.mutation.mutants import mutants


@pytest.mark.parametrize("name", assignments())
def test_a_sample_of_mutants_loses_points_unless_equivalent(name, worker):
    graded = list(grade_mutants(name, worker, sample=25, seconds=0.25))
    assert [m for m in graded if m.status == "grader_fault"] == []
    assert [m for m in graded if (m.status == "passed") != m.excused] == []


@pytest.mark.parametrize("name", assignments())
def test_every_listed_equivalent_is_still_a_mutant(name):
    for exercise, listed in equivalent(name).items():
        assert set(listed) <= set(mutants(name, exercise))
