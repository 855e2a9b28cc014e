"""What an instructor may have overlooked, said each time that grades are made or go out."""

from collections.abc import Iterator
from difflib import get_close_matches

from tenfold.course.gradebook import Gradebook
from tenfold.course.lateness import Lateness
from tenfold.course.origins import read_origins
from tenfold.course.released import Released
from tenfold.course.turns import turn
from tenfold.platforms import FLAG_LATENESS


def notices(released: Released) -> Iterator[str]:
    name, settings = released.name, released.course.settings
    if changed := released.changed_files():
        yield (
            f"{name} is still graded as it was released, although {' and '.join(changed)} changed. "
            f"To apply that: tenfold release {name} --update"
        )
    if extra_days := settings.of(name).extra_days:
        folders = {student.casefold(): student for student in released.course.students(name)}
        for student in (student for student in extra_days if student.casefold() not in folders):
            near = get_close_matches(student.casefold(), folders, n=1)
            guess = f" Did you mean {folders[near[0]]!r}?" if near else ""
            yield f"{student} has extra_days, but no folder of that name has work yet.{guess}"
    if settings.due(name):
        yield from _on_lateness(released)


def _on_lateness(released: Released) -> Iterator[str]:
    name, course = released.name, released.course
    with turn(released):
        settled = Lateness(released, Gradebook(course, name)).settle()
    marks = {
        student: each
        for student, each in sorted(settled.items())
        if course.folder("autograded", student, name).exists()
    }
    if late := [f"{student} ({each.penalty:g})" for student, each in marks.items() if each.penalty]:
        yield f"Points taken off {name} for lateness: {', '.join(late)}."
    if not (course.settings.late or course.settings.of(name).late):
        return
    untimed = {student for student, each in marks.items() if not each.timestamp}
    origins = {s: origin for s, origin in read_origins(released.private).items() if s in untimed}
    remedy = (
        "Put a line such as 2027-01-31 14:00:00 into "
        f"submitted/STUDENT/{name}/timestamp.txt, and grade again."
    )
    if flagged := sorted(student for student, origin in origins.items() if origin.is_late):
        yield f"Late, but with no time and so no penalty: {', '.join(flagged)}. {remedy}"
    if unknown := untimed - {s for s, each in origins.items() if each.platform in FLAG_LATENESS}:
        if any(origin.platform == "moodle" for origin in origins.values()):
            remedy = (
                f"Moodle's grading worksheet tells: tenfold collect {name} DOWNLOAD --times "
                "WORKSHEET, and grade again."
            )
        share = f"{len(unknown)} of {len(marks)} hand-ins"
        yield f"{share} for {name} have no time. Is one late? {remedy}"
