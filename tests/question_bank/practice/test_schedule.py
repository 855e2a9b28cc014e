from datetime import timedelta
from itertools import pairwise

from question_bank.practice.records import Plan
from question_bank.practice.schedule import standings
from question_bank.practice.topics import topics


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


def test_a_corrected_self_mark_replaces_its_review(study, take):
    script = take().reveal("c", 1).tick("c", [])
    failed = standings(study)["doubling"]
    script.tick("c", [0, 1])
    corrected = standings(study)["doubling"]
    assert (failed.reviews, failed.mastery) == (1, 0)
    assert (corrected.reviews, corrected.mastery) == (1, 0.5)
    assert corrected.due > failed.due
