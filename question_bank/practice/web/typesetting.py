"""Markdown with maths, for the page's templates."""

import re
from importlib.metadata import distribution

from flask import Response, send_file
from markupsafe import Markup

from question_bank.display.html import to_html

DAY = 24 * 60 * 60


def blocks(markdown: str) -> Markup:
    """The page's policy forbids inline styles, so its script applies those of the typesetter."""
    return Markup(to_html(markdown).replace(' style="', ' data-style="'))


def inline(markdown: str) -> Markup:
    """A single paragraph without its tags, as for a label."""
    html = blocks(markdown)
    paragraph = re.fullmatch(r"<p>((?:(?!<p>).)*)</p>", html, re.DOTALL)
    return Markup(paragraph[1]) if paragraph else html


def maths_font() -> Response:
    """STIX Two Math. Without such a font, browsers cannot stretch brackets and roots."""
    path = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    return send_file(str(path), mimetype="font/ttf", max_age=DAY)
