"""The mock exam: its start, its paper and its result sheet."""

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from question_bank.exams.blueprint import MINUTES, usual_points
from question_bank.practice import mock
from question_bank.practice.records import Sitting
from question_bank.practice.web.context import go_to, study

views = Blueprint("exam", __name__, url_prefix="/exam")


@views.get("")
def lobby() -> str | Response:
    if sitting := mock.running(study()):
        return go_to("exam.show", id=sitting.id)
    past = study().progress.all(Sitting)
    lengths = {minutes: usual_points(minutes) for minutes in mock.LENGTHS}
    return render_template("exam_lobby.html", past=past, lengths=lengths, usual=MINUTES)


@views.post("")
def start() -> Response:
    minutes = request.form.get("minutes", MINUTES, type=int)
    if minutes not in mock.LENGTHS:
        abort(400, "No mock exam has that length. Choose one of those on offer.")
    return go_to("exam.show", id=mock.sit(study(), minutes).id)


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
