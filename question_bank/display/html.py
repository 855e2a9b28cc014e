"""Markdown with LaTeX as HTML that is safe to embed. Raw HTML, links and images stay text."""

import re
from collections.abc import Callable
from functools import lru_cache
from html import escape

from markdown_it import MarkdownIt
from math_core import LatexError, LatexToMathML

from question_bank.display.spans import SPANS

Typesetter = Callable[[str, bool], str]  # from LaTeX, and whether it is displayed, to HTML

# Brackets stretch only in a maths font, and browsers do not look for one by themselves.
MATHS_CSS = """math {
  font-family: "Latin Modern Math", "STIX Two Math", "Cambria Math", "Noto Sans Math",
    "DejaVu Math TeX Gyre", math;
}"""

_SLOT = "\ue000"  # a private character, which holds a formula's place while Markdown is read
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.disable(["autolink", "image", "link", "reference"])
_MATHML = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)


def typeset(markdown: str, typesetter: Typesetter) -> str:
    """Blocks of HTML, with each formula as `typesetter` writes it."""
    formulas: list[str] = []

    def set_aside(span: re.Match[str]) -> str:
        if not span.lastgroup:
            return span[0]
        formulas.append(typesetter(span[span.lastgroup].strip(), span.lastgroup == "display"))
        return f"{_SLOT}{len(formulas) - 1}{_SLOT}"

    html = _blocks(SPANS.sub(set_aside, markdown.replace(_SLOT, "\ufffd")))
    slots = {f"{_SLOT}{index}{_SLOT}": formula for index, formula in enumerate(formulas)}
    return re.sub(f"{_SLOT}[0-9]+{_SLOT}", lambda slot: slots.get(slot[0], ""), html).strip()


@lru_cache(maxsize=4096)
def _blocks(markdown: str) -> str:
    """Without their formulas, most variants of a question are the same text."""
    return str(_MARKDOWN.render(markdown))


def inline(html: str) -> str:
    """One paragraph without its tags, to stand within a line."""
    alone = html.startswith("<p>") and html.endswith("</p>") and html.count("<p>") == 1
    return html[len("<p>") : -len("</p>")] if alone else html


def delimited(latex: str, displayed: bool) -> str:
    """LaTeX as MathJax finds it in a page."""
    return (r"\[{}\]" if displayed else r"\({}\)").format(escape(latex, quote=False))


def mathml(latex: str, displayed: bool) -> str:
    """Needs no script, but `MATHS_CSS`. A malformed formula is shown as its source."""
    try:
        return _MATHML.convert_with_local_state(latex, displaystyle=displayed)
    except LatexError:
        return f'<code class="bad-maths">{escape(latex)}</code>'
