"""Put the page together."""

import mimetypes
from functools import partial

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from question_bank import QuestionError
from question_bank.display import templating, wording
from question_bank.display.titles import title
from question_bank.practice import mock
from question_bank.practice.answering import Script
from question_bank.practice.progress import NoSuchRecord
from question_bank.practice.records import Attempt
from question_bank.practice.study import Study
from question_bank.practice.tally import tally
from question_bank.practice.web import guard, typesetting
from question_bank.practice.web.views import exam, oral, overview, questions

MAX_REQUEST_BYTES = 200_000

# Windows takes this type from its registry, where it is often one that browsers refuse to run.
mimetypes.add_type("text/javascript", ".js")


class Page(Flask):
    jinja_options = templating.OPTIONS

    def __init__(self, study: Study) -> None:
        super().__init__(__name__)
        self.config.update(STUDY=study, MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES)
        self.before_request(guard.refuse_strangers)
        self.after_request(guard.restrict)
        for section in (overview, questions, exam, oral):
            self.register_blueprint(section.views)
        self.add_url_rule("/maths.ttf", view_func=typesetting.maths_font)
        for error in (HTTPException, NoSuchRecord, QuestionError):
            self.register_error_handler(error, _apologise)
        self.jinja_env.filters.update(
            templating.filters(typesetting.to_html),
            heading=title,
            clock=wording.clock,
            day=wording.day,
            percent=wording.percent,
            when=lambda moment: wording.when(moment, study.now()),
        )
        self.jinja_env.globals.update(
            study=study,
            attempt_of=partial(study.progress.get, Attempt),
            script_of=partial(Script.of, study),
            tally=partial(tally, study),
        )

    def dispatch_request(self) -> ResponseReturnValue:
        """Each request is one transaction, and none sees an exam whose time is up."""
        if request.blueprint is None:
            return super().dispatch_request()
        study: Study = self.config["STUDY"]
        with study.progress.transaction():
            mock.collect_if_over(study)
            return super().dispatch_request()


def _apologise(error: Exception) -> ResponseReturnValue:
    match error:
        case NoSuchRecord() | HTTPException(code=404):
            message, status = "There is nothing at this address.", 404
        case HTTPException():
            message, status = error.description or error.name, error.code or 500
        case _:
            message, status = str(error), 409
    return render_template("error.html", message=message), status
