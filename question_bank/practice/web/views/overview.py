"""The start page, a topic's questions, the progress view and the summary cards."""

from datetime import date
from itertools import islice
from statistics import fmean

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from question_bank.practice import mock, queue
from question_bank.practice.cards import cards as all_cards
from question_bank.practice.records import Attempt, Plan
from question_bank.practice.topics import topics
from question_bank.practice.web.context import go_to, study

RECENT = 12

views = Blueprint("overview", __name__)


@views.get("/")
def home() -> str:
    known = topics(study()).values()
    dates = [question.due for topic in known for question in topic.questions if question.due]
    return render_template(
        "home.html",
        topics=known,
        next_due=min(dates, default=None),
        unfinished=queue.unfinished(study()),
        sitting=mock.running(study()),
    )


@views.get("/topics/<name>")
def topic(name: str) -> str:
    found = topics(study()).get(name) or abort(404)
    return render_template("topic.html", topic=found, has_cards=name in all_cards())


@views.get("/progress")
def progress() -> str:
    known = topics(study()).values()
    questions = [question for topic in known for question in topic.questions]
    return render_template(
        "progress.html",
        topics=known,
        total=len(questions),
        mastery=fmean(question.mastery for question in questions),
        recent=list(islice(study().progress.latest_by(Attempt, "reviewed"), RECENT)),
    )


@views.post("/progress")
def plan() -> Response:
    typed = "" if "clear" in request.form else request.form["exam"]
    try:
        exam = date.fromisoformat(typed) if typed else None
    except ValueError:
        abort(400, f"That is not a date. Give one like {study().today}.")
    if exam and exam < study().today:
        abort(400, f"{exam} is in the past. Give the day of an exam that is still to come.")
    study().progress.add(Plan(exam=exam))
    return go_to("overview.progress", _anchor="plan")


@views.get("/cards")
@views.get("/cards/<topic>")
def cards(topic: str | None = None) -> str:
    shown = {topic: all_cards().get(topic) or abort(404)} if topic else all_cards()
    return render_template("cards.html", shown=shown, names=list(all_cards()), topic=topic)
