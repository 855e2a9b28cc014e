"""Randomised exam questions with exact keys, worked solutions and answer marking.

Importing this package is cheap: sympy and lark load when a question is first drawn or marked.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from question_bank.drawing import draw, draw_batch
    from question_bank.marking.marker import Mark, mark
    from question_bank.model.question import Variant

__all__ = ["Mark", "QuestionError", "Variant", "draw", "draw_batch", "mark"]

_HOMES = {
    "draw": "drawing",
    "draw_batch": "drawing",
    "Mark": "marking.marker",
    "mark": "marking.marker",
    "Variant": "model.question",
}


class QuestionError(Exception):
    """A request or a template is at fault. The message is one line, with the remedy."""


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
