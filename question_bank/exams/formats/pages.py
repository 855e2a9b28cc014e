"""The Jinja templates of exams. Text in them is escaped, and `prose` typesets Markdown."""

from base64 import b64encode
from collections.abc import Callable
from functools import cache, lru_cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from question_bank.display.html import MATHS_CSS, Typesetter, typeset


def render(template: str, typesetter: Typesetter, **values: object) -> str:
    return _environment(typesetter).get_template(template).render(values)


@cache
def prose(typesetter: Typesetter) -> Callable[[str], Markup]:
    """Variants repeat much of their text, so this remembers it."""
    return lru_cache(maxsize=4096)(lambda markdown: Markup(typeset(markdown, typesetter)))


def inline(html: Markup) -> Markup:
    """One paragraph without its tags, to stand within a line."""
    alone = html.startswith("<p>") and html.endswith("</p>") and html.count("<p>") == 1
    return html[len("<p>") : -len("</p>")] if alone else html


@cache
def _environment(typesetter: Typesetter) -> Environment:
    environment = Environment(
        loader=PackageLoader("question_bank.exams"),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["maths_css"] = Markup(MATHS_CSS)
    environment.filters.update(
        prose=prose(typesetter),
        phrase=lambda markdown: inline(prose(typesetter)(markdown)),
        points=lambda points: f"{points:g} point{'' if points == 1 else 's'}",
        base64=lambda text: b64encode(text.encode()).decode(),
    )
    return environment
