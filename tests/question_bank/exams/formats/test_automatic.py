import pytest
from msgspec.structs import replace

from question_bank.exams.formats import automatic
from question_bank.exams.manifest import Numbers


@pytest.mark.parametrize(
    ("numbers", "reason"),
    [
        (Numbers(("0.25",), (), None, None, False), None),
        (Numbers(("0.333333333333",), (), None, None, True), "exact, and no short decimal"),
        (Numbers(("1", "2"), (2,), 3, "sign", False), "right up to sign"),
        (Numbers(("1",), (), 5, None, False), "finer than 4 decimals"),
    ],
)
def test_what_a_platform_would_mark_otherwise_is_an_essay(manifest_of, numbers, reason):
    part = manifest_of("shapley").papers[0].questions[0].parts[0]
    assert automatic.obstacle(replace(part, numbers=numbers), finest=4) == reason


def test_a_tie_passes_rounded_either_way_in_floats():
    [box] = automatic.boxes(Numbers(("419.5675",), (), 3, None, False))
    typed = (419.566, 419.567, 419.568, 419.569)
    passes = [abs(number - float(box.key)) <= float(box.tolerance) for number in typed]
    assert passes == [False, True, True, False]
