"""`tenfold practice` and `tenfold oral`: the practice page, and an oral round in the terminal."""

import io
import random
import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from grader.errors import unknown
from question_bank.catalogue import Entry
from tenfold import catalogue
from tenfold.cli import completion
from tenfold.cli.output import err, out
from tenfold.course.folder import Course

DataFolder = Annotated[
    Path | None,
    typer.Option(
        "--data",
        metavar="DIR",
        envvar="TENFOLD_DATA",
        help="Where your progress is kept. Without it, in your user data folder.",
    ),
]


def practice(
    topic: Annotated[
        str | None,
        typer.Argument(help="Open the page at this topic.", autocompletion=completion.topics),
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="If it is busy, or 0, a free one is taken.")
    ] = 8310,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    data: DataFolder = None,
) -> None:
    """Practise on a local web page: questions, mock exams, oral rounds and summary cards.

    Example: tenfold practice kernels
    """
    bank = _bank([topic] if topic else [])

    import threading
    import webbrowser

    from question_bank.practice.progress import Progress
    from question_bank.practice.study import Study
    from question_bank.practice.web.server import listen, serve

    with closing(Progress(data)) as progress, listen(port) as listener:
        host, taken = listener.getsockname()
        if port not in (0, taken):
            err.print(f"Port {port} is busy or not allowed, so the page is on port {taken}.")
        url = f"http://{host}:{taken}/" + (f"topics/{topic}" if topic else "")
        out.print(f"Practise at {url}", style="bold", soft_wrap=True)
        out.print(f"Progress is saved in {progress.path}. Ctrl+C stops.", soft_wrap=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        serve(Study(progress, bank), listener)


def oral(
    topic: Annotated[
        list[str] | None,
        typer.Argument(help="Draw only from these topics.", autocompletion=completion.topics),
    ] = None,
    prepare: Annotated[int, typer.Option(min=1, max=180, help="Minutes to prepare.")] = 20,
    present: Annotated[int, typer.Option(min=1, max=180, help="Minutes to present.")] = 20,
    seed: Annotated[
        int | None, typer.Option(help="With the same progress, the same seed draws the same.")
    ] = None,
    data: DataFolder = None,
) -> None:
    """Rehearse the oral exam: draw three questions, drop one, prepare, present and mark.

    Example: tenfold oral svm --prepare 10
    """
    bank = _bank(topic or [])

    from question_bank.practice.oral.rounds import draw_round
    from question_bank.practice.oral.terminal import Examiner
    from question_bank.practice.progress import Progress
    from question_bank.practice.study import Study

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    with closing(Progress(data)) as progress:
        study = Study(progress, bank, rng=random.Random(seed))
        try:
            Examiner(study, out).examine(draw_round(study, topic or [], prepare, present))
        except (EOFError, KeyboardInterrupt):
            out.print(
                "\nStopped early. What you marked is saved, and you can finish the round "
                "under Oral in `tenfold practice`."
            )


def _bank(topics: Iterable[str]) -> dict[str, Entry]:
    """All questions, once it is clear that these topics are among theirs."""
    bank = catalogue.questions(Course.current())
    known = sorted({entry.topic for entry in bank.values()})
    for name in topics:
        if name not in known:
            raise unknown("topic", name, known)
    return bank
