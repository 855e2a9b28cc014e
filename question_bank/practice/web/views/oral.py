"""The oral rehearsal."""

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from question_bank.practice.oral import rounds
from question_bank.practice.records import Round
from question_bank.practice.schedule import standings
from question_bank.practice.topics import topics
from question_bank.practice.web.context import go_to, study

views = Blueprint("oral", __name__, url_prefix="/oral")


@views.get("")
def lobby() -> str:
    return render_template(
        "oral_lobby.html",
        rounds=rounds,
        running=rounds.running(study()),
        past=[each for each in study().progress.all(Round) if rounds.phase(each) == "result"],
        topics=topics(study()),
    )


@views.post("")
def start() -> Response:
    """The form names the latest round that it knew, so that sending it twice draws once."""
    latest = rounds.running(study())
    if latest is None or latest.id == request.form.get("instead_of", type=int):
        chosen = request.form.getlist("topic")
        latest = rounds.draw_round(study(), chosen, _minutes("prepare"), _minutes("present"))
    return go_to("oral.show", id=latest.id)


@views.get("/<int:id>")
def show(id: int) -> str:
    round_ = study().progress.get(Round, id)
    return render_template("oral.html", rounds=rounds, round=round_, standings=standings(study()))


@views.post("/<int:id>")
def advance(id: int) -> Response:
    round_ = study().progress.get(Round, id)
    if dropped := request.form.get("drop", type=int):
        rounds.drop(study(), round_, dropped)
    else:
        rounds.end_phase(study(), round_, request.form["end"])
    return go_to("oral.show", id=id)


def _minutes(field: str) -> int:
    minutes = request.form.get(field, rounds.MINUTES, type=int)
    if not 1 <= minutes <= rounds.MAX_MINUTES:
        abort(400, f"Give from 1 to {rounds.MAX_MINUTES} minutes to {field}.")
    return minutes
