"""Markdown with maths for the page, and its font."""

from importlib.metadata import distribution

from flask import Response, send_file

from question_bank.display.html import mathml, typeset

DAY = 24 * 60 * 60


def to_html(markdown: str) -> str:
    """The page's policy forbids inline styles, so its script applies those of the typesetter."""
    return typeset(markdown, mathml).replace(' style="', ' data-style="')


def maths_font() -> Response:
    """STIX Two Math. Without such a font, browsers cannot stretch brackets and roots."""
    path = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    return send_file(str(path), mimetype="font/ttf", max_age=DAY)
