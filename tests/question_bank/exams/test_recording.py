import re

from question_bank import mark
from question_bank.arithmetic.values import arranged


def test_the_decimals_in_every_printed_key_earn_full_marks(whole_bank, whole_manifest):
    questions = whole_manifest.papers[0].questions
    for variant, question in zip(whole_bank.questions, questions, strict=True):
        for part in question.parts:
            if part.numbers and part.numbers.decimals is not None:
                entries = re.findall(r"-?[\d.]+", re.split(r"=|\\approx", part.answer)[-1])
                typed = arranged(entries, part.numbers.shape)
                assert mark(variant, {part.id: typed})[part.id].status == "right", variant.name
