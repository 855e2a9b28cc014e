"""What an instructor may have overlooked, said each time that grades are made or go out."""

from collections.abc import Iterator
from difflib import get_close_matches

from tenfold.course.gradebook import Gradebook
from tenfold.course.lateness import Lateness
from tenfold.course.released import Released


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
    name, settings = released.name, released.course.settings
    marks = Lateness(released, Gradebook(released.course, name)).settle()
    if late := [f"{s} ({each.penalty:g})" for s, each in sorted(marks.items()) if each.penalty]:
        yield f"Points taken off {name} for lateness: {', '.join(late)}."
    untimed = sum(not each.timestamp for each in marks.values())
    if untimed and (settings.late or settings.of(name).late):
        yield (
            f"{untimed} of {len(marks)} hand-ins for {name} have no time, and so no late penalty. "
            "For a late one, put a line such as 2027-01-31 14:00:00 Europe/Berlin into "
            f"submitted/STUDENT/{name}/timestamp.txt, and grade again."
        )
