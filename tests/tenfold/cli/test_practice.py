"""The real command, in headless Chromium."""

import re
import socket
import subprocess
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from question_bank.practice.answering import Script
from question_bank.practice.progress import Progress
from question_bank.practice.records import Sitting
from question_bank.practice.study import Study

expect.set_options(timeout=60_000)


class Server:
    """The real command, on one data folder and, once started, one port."""

    def __init__(self, data):
        self.data, self.port, self.process = data, 0, None

    def start(self):
        command = [
            "tenfold",
            "practice",
            "--no-browser",
            f"--port={self.port}",
            "--data",
            self.data,
        ]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        self.output = ""
        for line in self.process.stdout:
            self.output += line
            if "Ctrl+C" in line:
                break
        found = re.search(r"http://127\.0\.0\.1:(\d+)/", self.output)
        assert found, self.output
        self.url, self.port = found[0], int(found[1])

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    yield server
    server.kill()


@pytest.fixture
def stored(server):
    """The server's progress, which tells the test what was drawn."""
    with closing(Progress(server.data)) as progress:
        yield Study(progress)


@pytest.fixture
def page(page, server):
    """Fails on any script error or breach of the page's policy."""
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
    server.start()
    yield page
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    return (
        page.evaluate("document.fonts.ready.then(() => document.documentElement.scrollWidth)")
        == 360
    )


def test_answer_wrongly_then_rightly_by_keyboard_and_find_it_after_a_kill(page, server, stored):
    page.goto(server.url + "topics/mixtures")
    page.get_by_role("button", name="GMM E-step").press("Enter")
    first = page.locator("#q1a")
    expect(first.locator(".answer")).to_be_focused()
    parts = Script.of(stored, 1).variant.parts
    wrong = parts[0].expects.typed(parts[0].wrong[0].value)

    page.keyboard.type(wrong)
    expect(first.locator(".reading")).to_contain_text("Read as")
    page.keyboard.press("Enter")
    expect(first.locator(".verdict")).to_contain_text("Not yet")
    page.keyboard.type("1")
    expect(first.locator(".answer")).to_have_value(wrong + "1")
    expect(first.locator(".verdict")).to_be_hidden()
    page.keyboard.press("ControlOrMeta+a")
    for part in parts:
        expect(page.locator(f"#q1{part.id}-answer")).to_be_focused()
        page.keyboard.type(part.key)
        page.keyboard.press("Enter")
        expect(page.locator(f"#q1{part.id} .verdict")).to_contain_text("Right")
    expect(page.get_by_role("button", name="Next question")).to_be_focused()
    first.get_by_role("button", name="Show the solution").focus()
    page.keyboard.press("Alt+s")
    expect(first.locator(".step")).to_have_count(1)
    assert fits_a_phone(page)
    page.keyboard.press("Alt+n")
    page.wait_for_url("**/questions/2?topic=mixtures")

    server.kill()
    server.start()
    page.goto(server.url + "progress")
    expect(page.locator("#tried")).to_have_text("1")
    points = sum(part.points for part in parts)
    expect(page.locator("li", has_text="GMM E-step")).to_contain_text(f"{points:g} / {points:g}")
    assert fits_a_phone(page)


def test_a_mock_exam_survives_a_reload_and_a_restart(page, server, stored):
    page.goto(server.url + "exam")
    press(page, "Start the clock")
    page.wait_for_url("**/exam/1")
    sitting = stored.progress.get(Sitting, 1)
    scripts = [Script.of(stored, id) for id in sitting.attempts]
    choice = scripts[0].parts["a"]
    field, typed = next(
        (page.locator(f"#q{script.attempt.id}{id}-answer"), outcome)
        for script in scripts
        for id, outcome in script.parts.items()
        if outcome.part.kind not in ("choice", "rubric")
    )
    page.locator("#q1a-A").focus()
    page.keyboard.press(choice.part.key)
    field.fill("((")
    page.keyboard.press("Alt+h")
    expect(page.locator(".no-hint:visible")).to_have_text("There are no hints in an exam.")
    page.reload()
    expect(field).to_have_value("((")
    expect(page.locator(".toolbar")).to_contain_text(re.compile("2 of .* answered, 1 unclear"))

    server.kill()
    field.fill(typed.part.key)
    expect(page.locator("#offline")).to_be_visible()
    stored.progress.save(replace(sitting, deadline=datetime.now(UTC) + timedelta(minutes=50)))
    server.start()
    expect(page.locator("#offline")).to_be_hidden()
    page.evaluate("sessionStorage.clear()")
    page.reload()
    expect(field).to_have_value(typed.part.key)
    expect(page.locator(f"#q1a-{choice.part.key}")).to_be_checked()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^4\d:\d\d$"))
    assert fits_a_phone(page)

    press(page, "Hand in")
    press(page, "Yes, hand in")
    expect(page.locator(".score")).to_have_text(f"{choice.points + typed.points:g} of 100 points")
    assert fits_a_phone(page)

    page.goto(server.url + "exam")
    page.get_by_label("30 minutes, 25 points").check()
    press(page, "Start the clock")
    page.wait_for_url("**/exam/2")
    second = stored.progress.get(Sitting, 2)
    assert second.deadline - second.started == timedelta(minutes=30)
    stored.progress.save(replace(second, deadline=datetime.now(UTC) + timedelta(seconds=2)))
    page.reload()
    expect(page.locator("h1")).to_have_text("Result sheet")
    expect(page.locator(".score")).to_have_text("0 of 25 points")


def test_an_oral_round_and_the_cards(page, server):
    page.goto(server.url + "oral")
    press(page, "Draw three questions")
    expect(page.get_by_role("button", name="Drop this one")).to_have_count(3)
    press(page, "Drop this one")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^1\d:\d\d$"))
    page.locator("textarea").first.fill("<i>My outline</i>")
    press(page, "Start presenting")
    expect(page.locator("h1")).to_have_text("Present")
    press(page, "I have finished")
    expect(page.locator(".typed")).to_have_text("<i>My outline</i>")
    page.wait_for_load_state()  # before its scripts run, a click would load the page anew
    for id in ("q2a", "q2b", "q3a", "q3b"):
        part = page.locator(f"#{id}")
        press(part, "Compare and mark")
        expect(part.locator(".rubric")).to_be_visible()
        for box in part.get_by_role("checkbox").all():
            box.press("Space")
        press(part, "Save my marks")
        expect(part).to_contain_text("Saved")
    press(page, "Answer aloud")
    expect(page.locator("#q2-follow-ups .solution")).to_have_count(1)
    press(page, "See the result")
    expect(page.locator(".score")).to_have_text(re.compile(r"^(\d+) of \1 points$"))
    page.goto(server.url + "progress")
    expect(page.locator("#tried")).to_have_text("2")

    page.goto(server.url + "cards")
    page.get_by_role("searchbox").fill("nadaraya")
    expect(page.locator(".card:visible h2")).to_have_text(["Kernel-weighted average"])
    assert fits_a_phone(page)


def test_a_busy_port_is_named_and_another_taken(server):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        server.port = wanted = busy.getsockname()[1]
        server.start()
    assert server.port != wanted
    assert f"Port {wanted} is busy" in server.output
