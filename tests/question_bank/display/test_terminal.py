from question_bank.display.terminal import without_latex


def test_code_is_left_alone():
    assert without_latex(r"`$\x$` and $\alpha$") == r"`$\x$` and α"
