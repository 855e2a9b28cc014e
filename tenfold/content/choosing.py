"""What the entries of `exercises` in `tenfold.toml` stand for."""

from collections.abc import Iterable, Iterator, Mapping

from grader.errors import InputError, unknown
from tenfold.content.original import Original


def chosen(entries: Iterable[str], originals: Mapping[str, Original]) -> dict[str, Original]:
    """The exercises and written questions in their order, each with the sheet that it is from."""
    found: dict[str, Original] = {}
    for entry in entries:
        for name, original in _meant_by(entry, originals):
            if found.get(name) == original:
                raise InputError(f"{name} is chosen twice. Name it once.")
            if name in found:
                raise InputError(
                    f"Both {found[name].name} and {original.name} have a {name}, and one notebook "
                    "can hold only one. Rename yours, or leave one out."
                )
            found[name] = original
    if not any(name in original.sheet.exercises for name, original in found.items()):
        raise InputError("It has only written questions. Add an exercise.")
    return found


def _meant_by(entry: str, originals: Mapping[str, Original]) -> Iterator[tuple[str, Original]]:
    sheet, dot, name = entry.rpartition(".")
    if dot and sheet not in originals:
        raise unknown("sheet", sheet, originals)
    candidates = [originals[sheet]] if dot else list(originals.values())
    if dot and name == "*":
        yield from ((item, originals[sheet]) for item in originals[sheet].items)
        return
    homes = [original for original in candidates if name in original.items]
    if len(homes) > 1:
        options = " or ".join(f'"{home.name}.{name}"' for home in homes)
        raise InputError(f"Several sheets have a {name}. Write {options}.")
    if homes:
        yield name, homes[0]
    elif entry in originals:
        raise InputError(f'{entry} is a sheet. For all of it, write "{entry}.*".')
    elif dot:
        raise unknown(f"exercise in {sheet} called", name, originals[sheet].items)
    else:
        known = [item for original in candidates for item in original.items]
        raise unknown("exercise", name, known, otherwise="`tenfold list` names them.")
