"""The Jinja templates of exams, with formulas as each format needs them."""

from base64 import b64encode
from functools import cache, partial

from jinja2 import Environment
from markupsafe import Markup

from question_bank.display import templating
from question_bank.display.html import MATHS_CSS, Typesetter, typeset


def render(template: str, typesetter: Typesetter, **values: object) -> str:
    return _environment(typesetter).get_template(template).render(values)


@cache
def _environment(typesetter: Typesetter) -> Environment:
    environment = templating.environment("question_bank.exams")
    environment.globals["maths_css"] = Markup(MATHS_CSS)
    environment.filters.update(
        templating.filters(partial(typeset, typesetter=typesetter)),
        base64=lambda text: b64encode(text.encode()).decode(),
    )
    return environment
