import pytest

from tenfold.catalogue import assignments
from tenfold.verification import verify


@pytest.mark.parametrize("name", assignments())
def test_every_answer_and_mistake_is_judged_as_declared(name):
    """On the public cases. `make test-long` does the same for 50 secrets."""
    (finding,) = verify([name], secrets=0, seeds=1)
    assert finding.problems == ()
