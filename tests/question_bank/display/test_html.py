import re

import pytest

from question_bank.display.html import mathml, typeset


@pytest.mark.parametrize(
    "markdown",
    [
        "<script>a</script> <img src=x>",
        r"$\text{<script>}$ $\nonsense{<img>}$",
        "[a](javascript:b) ![a](b) <http://a.example>",
    ],
)
def test_markup_in_markdown_stays_text(markdown):
    assert not re.search("<(script|img|a)", typeset(markdown, mathml))


def test_maths_is_found_in_tables_but_not_in_code():
    html = typeset("| $|x|$ | `$y$` |\n|-|-|\n| $a*b$ | $c*d$ |", mathml)
    assert (html.count("<math"), html.count("<td"), html.count("<code>$y$")) == (3, 2, 1)
