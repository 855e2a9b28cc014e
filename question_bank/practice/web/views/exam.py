"""The mock exam: its start, its paper and its result sheet."""

from flask import Blueprint, render_template
from werkzeug import Response

from question_bank.exams.blueprint import MINUTES, POINTS
from question_bank.practice import mock
from question_bank.practice.records import Sitting
from question_bank.practice.web.context import go_to, study

views = Blueprint("exam", __name__, url_prefix="/exam")


@views.get("")
def lobby() -> str | Response:
    if sitting := mock.running(study()):
        return go_to("exam.show", id=sitting.id)
    past = study().progress.all(Sitting)
    return render_template("exam_lobby.html", past=past, minutes=MINUTES, points=POINTS)


@views.post("")
def start() -> Response:
    return go_to("exam.show", id=mock.sit(study()).id)


@views.get("/<int:id>")
def show(id: int) -> str:
    sitting = study().progress.get(Sitting, id)
    return render_template(
        "exam_result.html" if sitting.handed_in else "exam.html", sitting=sitting
    )


@views.post("/<int:id>")
def hand_in(id: int) -> Response:
    mock.hand_in(study(), study().progress.get(Sitting, id))
    return go_to("exam.show", id=id)
