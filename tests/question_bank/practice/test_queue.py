from question_bank.practice import queue
from question_bank.practice.topics import topics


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
