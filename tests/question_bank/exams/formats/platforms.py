"""What holds for the files of Moodle, Canvas and Anki alike."""

import re
from decimal import Decimal
from xml.etree import ElementTree

from question_bank import mark
from question_bank.arithmetic.values import arranged

MATHS = re.compile(r"\\\(.*?\\\)|\\\[.*?\\\]|\$\$.*?\$\$", re.S)


def assert_well_formed(html):
    """All LaTeX stands where MathJax looks for it, and `<` opens nothing but tags."""
    text = "".join(ElementTree.fromstring(f"<a>{re.sub('<(img|br).*?>', '', html)}</a>").itertext())
    assert not re.search(r"\\|\$", MATHS.sub("", text)), text


def assert_marks_alike(variant, part, ranges):
    """Just within each range earns full marks from `mark`, and just outside it earns none."""
    assert len(ranges) == len(part.expects.value.flat() if part.expects.shape else [0])
    middles = [(low + high) / 2 for low, high in ranges]

    def score(entries):
        typed = arranged([f"{entry:.14f}" for entry in entries], part.expects.shape)
        return mark(variant, {part.id: typed})[part.id].score

    step = Decimal("1e-9")
    assert score([min(low + step, m) for (low, _), m in zip(ranges, middles, strict=True)])
    assert score([max(high - step, m) for (_, high), m in zip(ranges, middles, strict=True)])
    assert score([ranges[0][0] - step, *middles[1:]]) == 0
    assert score([*middles[:-1], ranges[-1][1] + step]) == 0
