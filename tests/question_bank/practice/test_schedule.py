from datetime import timedelta
from itertools import pairwise

import pytest

from question_bank.practice import queue
from question_bank.practice.records import Plan
from question_bank.practice.schedule import standings
from question_bank.practice.topics import topics


@pytest.fixture
def review(study, take):
    def review(right=True):
        script = take()
        for part in script.variant.parts[:2]:
            script = script.check(part.id, part.key) if right else script.reveal(part.id, 1)
        script.reveal("c", 1).tick("c", [0, 1] if right else [])
        return standings(study)["doubling"]

    return review


def intervals(review, clock, count):
    for _ in range(count):
        due = review().due
        yield (due.date() - clock().astimezone().date()).days
        clock.advance(seconds=(due - clock()).total_seconds() + 12 * 3600)


def test_intervals_grow_until_a_failure(review, clock):
    assert all(1 <= a < b for a, b in pairwise(intervals(review, clock, 4)))
    assert review(right=False).due - clock() < timedelta(hours=1)


def test_an_exam_date_caps_intervals_at_once_and_until_it_is_over(study, review, clock):
    list(intervals(review, clock, 3))
    free = review().due
    study.progress.add(Plan(exam=study.today + timedelta(days=16)))
    assert standings(study)["doubling"].due.date() == study.today + timedelta(days=8)
    assert list(intervals(review, clock, 5)) == [8, 4, 2, 1, 1]
    clock.advance(days=1)
    assert standings(study)["doubling"].due > free


def test_mastery_follows_the_latest_result_and_fades(study, review, clock):
    assert topics(study)["sums"].mastery == 0
    assert review().mastery == 1
    clock.advance(days=30)
    assert 0 < topics(study)["sums"].mastery < 0.9
    assert review(right=False).mastery == 0


def test_each_review_is_a_new_variant(study, take):
    texts = set()
    for _ in range(6):
        script = take()
        texts.add(script.variant.text)
        queue.leave(study, script.attempt)
    assert len(texts) == 6


def test_what_is_due_comes_before_what_is_new(study, review, clock):
    review()
    assert queue.next_question(study) != "doubling"
    clock.advance(days=30)
    assert queue.next_question(study) == "doubling"
    assert study.bank[queue.next_question(study, "svm")].topic == "svm"


def test_skipping_goes_round_the_whole_topic(study):
    names = [question.entry.name for question in topics(study)["bayes"].questions]
    met = []
    for _ in names:
        met.append(queue.next_question(study, "bayes"))
        queue.leave(study, queue.take(study, met[-1]))
    assert sorted(met) == sorted(names)
