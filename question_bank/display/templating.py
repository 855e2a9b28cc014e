"""The Jinja set-up of papers, pictures and the practice page. All text is escaped."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from question_bank.display.html import inline
from question_bank.display.wording import counted, number

OPTIONS: dict[str, Any] = {
    "autoescape": True,
    "undefined": StrictUndefined,
    "trim_blocks": True,
    "lstrip_blocks": True,
}


def environment(package: str) -> Environment:
    """For the folder `templates` of that package."""
    return Environment(loader=PackageLoader(package), auto_reload=False, **OPTIONS)


def filters(to_html: Callable[[str], str]) -> dict[str, Callable[..., str]]:
    """`prose` typesets Markdown as blocks, and `phrase` for within a line."""

    @lru_cache(maxsize=4096)  # variants repeat much of their text
    def prose(markdown: str) -> Markup:
        return Markup(to_html(markdown))

    return {
        "prose": prose,
        "phrase": lambda markdown: Markup(inline(str(prose(markdown)))),
        "number": number,
        "counted": counted,
    }
