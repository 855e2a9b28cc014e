import re

import pytest

from question_bank.catalogue import entries
from question_bank.practice.answering import Script
from question_bank.practice.cards import cards
from question_bank.practice.records import Attempt, Round, Sitting

TAG = "</textarea><b id='typed'>\"$x$ **bold**"


def raw_latex(html):
    return re.findall(r"bad-maths|\$|\\[a-zA-Z]+", re.sub(r"(?s)<code>.*?</code>", "", html))


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "localhost.example.test"},
        {"Host": "localhost:80@example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_sites_are_refused(client, study, headers):
    assert client.get("/progress", headers=headers).status_code == 403
    assert client.post("/questions", headers=headers).status_code == 403
    assert study.progress.all(Attempt) == []


def test_pages_carry_a_strict_policy(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_typed_text_stays_text(client, take):
    take()
    pages = [client.post("/questions/1/parts/a/draft", data={"answer": TAG}).text]
    for part, data in [("a", {"answer": TAG}), ("c", {"answer": TAG}), ("c", {"reveal": 1})]:
        pages.append(
            client.post(f"/questions/1/parts/{part}", data=data, follow_redirects=True).text
        )
    assert not any("<b id" in page or "<strong>bold" in page for page in pages)
    assert "&lt;b id" in pages[-1]


def test_hints_and_solutions_arrive_only_when_asked_for(client, take):
    key = take().variant.parts[0].key
    secrets = ["Add it to itself", "First step", "Second step", f">{key}<", "remainder"]
    moves = [("a", {}), ("a", {"hint": ""}), ("a", {"reveal": 1}), ("a", {"reveal": 2})]
    for (part, data), count in zip([*moves, ("c", {"reveal": 1})], [0, 1, 2, 4, 5], strict=True):
        page = client.post(f"/questions/1/parts/{part}", data=data, follow_redirects=True).text
        assert [secret for secret in secrets if secret in page] == secrets[:count]


def test_a_part_without_a_hint_has_a_note_that_says_so(client, take):
    take().hint("a")
    notes = re.findall(r'no-hint" hidden>This part has (.*?)\.<', client.get("/questions/1").text)
    assert notes == ["no further hint", "no hint", "no hint"]


def test_a_draft_is_read_but_not_judged(client, take):
    key = take().variant.parts[0].key
    for text in (key, "7"):
        reply = client.post("/questions/1/parts/a/draft", data={"answer": text})
        assert reply.text.strip() == f"Read as <samp>{text}</samp>"


def test_a_verdict_stands_only_beside_the_text_that_it_is_for(client, take):
    script = take().check("b", "6").type("b", "77")
    assert "verdict" not in client.get("/questions/1").text
    script.check("a", "5")
    page = client.get("/questions/1").text
    assert ("it follows from" in page, 'value="6"' in page, 'value="77"' in page) == (1, 1, 0)


@pytest.mark.parametrize(
    ("path", "kind"), [("/questions", Attempt), ("/exam", Sitting), ("/oral", Round)]
)
def test_a_double_click_starts_one_thing(client, study, path, kind):
    assert client.post(path).location == client.post(path).location
    assert len(study.progress.all(kind)) == 1


@pytest.mark.parametrize(
    ("path", "data", "status"),
    [
        ("/topics/nothing", None, 404),
        ("/cards/nothing", None, 404),
        ("/questions/" + "9" * 30, None, 404),
        ("/questions/1/figure.svg", None, 404),
        ("/exam/1", None, 404),
        ("/questions", {"name": "nothing"}, 404),
        ("/questions", {"after": "-" + "9" * 30}, 404),
        ("/questions/1/parts/z", {"answer": "1"}, 404),
        ("/questions/1/parts/a", {"answer": "1" * 300_000}, 413),
        ("/progress", {"exam": "soon"}, 400),
        ("/progress", {"exam": "2001-01-01"}, 400),
        ("/exam", {"minutes": "7"}, 400),
        ("/oral", {"prepare": "0"}, 400),
        ("/oral", {"topic": "sums"}, 409),
    ],
)
def test_bad_requests_get_a_page_that_says_so(client, take, path, data, status):
    take()
    reply = client.open(path, method="POST" if data else "GET", data=data)
    assert (reply.status_code, "That did not work" in reply.text) == (status, True)


def test_the_exam_date_can_be_set_and_removed(client):
    client.post("/progress", data={"exam": "2030-03-11"})
    assert "10 days to your exam" in client.get("/").text
    client.post("/progress", data={"exam": "2030-03-11", "clear": ""})
    assert "Set your exam date" in client.get("/").text


def test_every_question_shows_with_its_solution_and_no_raw_latex(client, study, drawn, monkeypatch):
    monkeypatch.setattr("question_bank.practice.study._drawn", drawn)
    for name in entries():
        script = Script.of(study, study.begin(drawn(name, 2), "practice").id)
        for part in script.variant.parts:
            script = script.hint(part.id).reveal(part.id, 99)
        reply = client.get(f"/questions/{script.follow_up(99).attempt.id}")
        assert (reply.status_code, raw_latex(reply.text)) == (200, []), name
        assert " style=" not in reply.text, name


def test_every_topic_has_complete_cards_with_no_raw_latex(client):
    assert set(cards()) == {entry.topic for entry in entries().values()}
    deck = [card for topic in cards().values() for card in topic]
    assert all(len(card.steps) >= 2 and card.watch and "Out:" in card.data for card in deck)
    page = client.get("/cards").text
    assert (page.count("<article"), raw_latex(page)) == (len(deck), [])
