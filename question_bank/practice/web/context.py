"""What a view needs to know about the request that it serves."""

from typing import cast

from flask import current_app, redirect, request, url_for
from werkzeug import Response

from question_bank.practice.study import Study


def study() -> Study:
    return cast(Study, current_app.config["STUDY"])


def go_to(endpoint: str, **values: int | str | None) -> Response:
    return redirect(url_for(endpoint, **values), 303)  # type: ignore[arg-type]


def go_back(attempt: int, anchor: str) -> Response:
    """To the page that sent the form: a question's own, a result sheet or an oral round."""
    if (request.referrer or "").startswith(request.host_url):
        return redirect(f"{request.referrer}#{anchor}", 303)
    return go_to("questions.show", id=attempt, _anchor=anchor)
