"""One question, and the moves on its parts. Exams and oral rounds send theirs here too."""

from flask import Blueprint, abort, get_template_attribute, render_template, request
from werkzeug import Response

from question_bank.display.pictures import picture
from question_bank.practice import queue
from question_bank.practice.answering import Script
from question_bank.practice.records import Attempt
from question_bank.practice.schedule import standings
from question_bank.practice.web.context import go_back, go_to, study

views = Blueprint("questions", __name__, url_prefix="/questions")


@views.post("")
def start() -> Response:
    """A named question, or the next one: of a topic if that is given, and `after` an attempt."""
    name, topic = request.form.get("name"), request.form.get("topic") or None
    bank = study().bank
    if (name and name not in bank) or (topic and all(e.topic != topic for e in bank.values())):
        abort(404)
    if after := request.form.get("after", type=int):
        queue.leave(study(), study().progress.get(Attempt, after))
    attempt = queue.take(study(), name or queue.next_question(study(), topic))
    return go_to("questions.show", id=attempt.id, topic=topic)


@views.get("/<int:id>")
def show(id: int) -> str:
    attempt = study().progress.get(Attempt, id)
    return render_template(
        "question.html",
        attempt=attempt,
        script=Script.of(study(), id),
        standing=standings(study()).get(attempt.name),
        topic=request.args.get("topic", ""),
    )


@views.post("/<int:id>/parts/<part>")
def move(id: int, part: str) -> Response:
    script, form = _script(id, part), request.form
    if "answer" in form:
        script = script.type(part, form["answer"])
    if "hint" in form:
        script.hint(part)
    elif "reveal" in form:
        script.reveal(part, form.get("reveal", 0, type=int))
    elif "ticked" in form:
        script.tick(part, form.getlist("made", type=int))
    else:
        script.check(part, form.get("answer", ""))
    return go_back(id, f"q{id}{part}")


@views.post("/<int:id>/parts/<part>/draft")
def draft(id: int, part: str) -> str:
    """Keep what is being typed, and say how it reads."""
    script = _script(id, part).type(part, request.form["answer"])
    return str(get_template_attribute("parts.html", "reading")(script.reading(part)))


@views.post("/<int:id>/follow-ups")
def follow_up(id: int) -> Response:
    _script(id).follow_up(request.form.get("count", 0, type=int))
    return go_back(id, f"q{id}-follow-ups")


@views.get("/<int:id>/figure.svg")
def figure(id: int) -> Response:
    svg = picture(_script(id).variant.figure or abort(404))
    return Response(svg, mimetype="image/svg+xml")


def _script(id: int, part: str | None = None) -> Script:
    script = Script.of(study(), id) or abort(410, "This question has changed since it was drawn.")
    if part and all(each.id != part for each in script.variant.parts):
        abort(404)
    return script
