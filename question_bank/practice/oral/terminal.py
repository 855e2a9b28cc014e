"""An oral round as a dialogue. It reads whole lines, so its input may come from a pipe."""

import re
import sys
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from rich.console import Console
from rich.live import Live
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from question_bank.display.terminal import rendered
from question_bank.display.titles import title
from question_bank.display.wording import clock, counted, number, when
from question_bank.practice.answering import Script
from question_bank.practice.oral import rounds
from question_bank.practice.records import Round
from question_bank.practice.schedule import standings
from question_bank.practice.study import Study


@dataclass(frozen=True)
class Examiner:
    study: Study
    console: Console

    def examine(self, round_: Round) -> None:
        """Raises `EOFError` if the input ends early. What was marked until then is kept."""
        round_ = self._choose(round_)
        self._heading(f"Prepare: {counted(round_.prepare_minutes, 'minute')}")
        for script in rounds.scripts(self.study, round_):
            self._question(script, title(script.variant.name))
        self._timed(round_, "Use your one sheet of notes. Enter starts the presentation.")
        round_ = rounds.end_phase(self.study, round_, "prepare")
        self._heading(f"Present: {counted(round_.present_minutes, 'minute')}")
        self._timed(round_, "Speak aloud, and write as on a board. Enter when you have finished.")
        round_ = rounds.end_phase(self.study, round_, "present")
        for script in rounds.scripts(self.study, round_):
            self._heading(f"Mark: {title(script.variant.name)}")
            for part in script.parts:
                script = self._mark(script, part)
            self._follow_up(script)
        self._result(rounds.end_phase(self.study, round_, "mark"))

    def _choose(self, round_: Round) -> Round:
        self._heading("Your three questions")
        for place, script in enumerate(rounds.scripts(self.study, round_), 1):
            self._question(script, f"{place}. {title(script.variant.name)}")
        places = {str(place): id for place, id in enumerate(round_.attempts, 1)}
        while (reply := self._ask("Which do you drop? 1, 2 or 3 [3]:") or "3") not in places:
            self.console.print("Type the number of one question.", style="yellow")
        return rounds.drop(self.study, round_, places[reply])

    def _question(self, script: Script, heading: str) -> None:
        self.console.print(Text.assemble((heading, "bold"), (f"  {script.variant.topic}", "dim")))
        self._show(script.variant.described_text)
        self._list([(f"({part.id})", part.task) for part in script.variant.parts])

    def _timed(self, round_: Round, advice: str) -> None:
        deadline = rounds.deadline(round_)
        assert deadline
        self.console.print(advice)
        if self.console.is_terminal and sys.stdin.isatty():
            countdown = partial(self._countdown, deadline)
            with Live(console=self.console, get_renderable=countdown, transient=True):
                _line()
        else:
            _line()
        self.console.print(f"You took {clock(self.study.now() - round_.times[-1])}.", style="dim")

    def _countdown(self, deadline: datetime) -> Text:
        left = deadline - self.study.now()
        if left.total_seconds() < 0:
            return Text(f"Time is up: {clock(left)} over", "bold red")
        return Text(f"{clock(left)} left", "bold")

    def _mark(self, script: Script, part: str) -> Script:
        script = script.reveal(part, 1)
        outcome = script.parts[part]
        if not (rubric := outcome.rubric):
            return script
        self.console.print(rendered(f"**({part})** {outcome.part.task}"))
        self.console.print()
        self._show(outcome.solution[0])
        self.console.print()
        points = [*rubric.required, *(f"*Bonus:* {point}" for point in rubric.bonus)]
        self._list([(f"{place}.", point) for place, point in enumerate(points, 1)])
        prompt = "Which points did you make? Numbers, all or none; Enter leaves it unmarked:"
        while reply := self._ask(prompt):
            if (made := _points_made(reply, len(points))) is not None:
                script = script.tick(part, made)
                score = number(script.parts[part].score)
                self.console.print(f"{score} of {counted(outcome.points, 'point')}\n", style="bold")
                break
            self.console.print(f"Type numbers from 1 to {len(points)}, as in: 1 2", style="yellow")
        return script

    def _follow_up(self, script: Script) -> None:
        for count, follow_up in enumerate(script.variant.follow_ups, 1):
            self.console.print(rendered(f"**Follow-up:** {follow_up.question}"))
            self._ask("Answer aloud, then press Enter.")
            script = script.follow_up(count)
            self._show(follow_up.answer)
            self.console.print()

    def _result(self, round_: Round) -> None:
        self._heading("Result")
        known = standings(self.study)
        table = Table("Question", "Points", "Next review", box=None, pad_edge=False)
        for script in rounds.scripts(self.study, round_):
            attempt, due = script.attempt, known[script.attempt.name].due
            score = f"{number(attempt.score)} of {number(attempt.points)}"
            if attempt.pending:
                score += f", {number(attempt.pending)} not marked"
            table.add_row(
                title(attempt.name),
                "not marked" if attempt.credit is None else score,
                when(due, self.study.now()) if due else "",
            )
        self.console.print(table)
        self.console.print("\nSaved. `tenfold practice` shows your progress.", style="dim")

    def _heading(self, text: str) -> None:
        self.console.print()
        self.console.rule(Text(text, "bold"), align="left")

    def _show(self, markdown: str) -> None:
        self.console.print(Padding(rendered(markdown), (0, 0, 0, 3)))

    def _list(self, items: list[tuple[str, str]]) -> None:
        table = Table.grid(padding=(0, 1))
        for label, markdown in items:
            table.add_row(label, rendered(markdown))
        self.console.print(Padding(table, (0, 0, 1, 3)))

    def _ask(self, prompt: str) -> str:
        self.console.print(prompt, style="cyan", end=" ", soft_wrap=True)
        reply = _line()
        if not sys.stdin.isatty():
            self.console.print()
        return reply


def _line() -> str:
    if not (line := sys.stdin.readline()):
        raise EOFError
    return line.strip().lower()


def _points_made(reply: str, count: int) -> list[int] | None:
    """The indices that a reply names, or `None` if it is unclear."""
    meanings = {str(index + 1): [index] for index in range(count)}
    meanings |= {"all": list(range(count)), "none": [], "0": []}
    words = re.findall(r"[^\s,;]+", reply)
    if not words or not all(word in meanings for word in words):
        return None
    return [index for word in words for index in meanings[word]]
