"""Time every other command, on a small and a large class: `python -m benchmarks.commands`."""

import shutil
import subprocess
import zipfile
from functools import partial
from pathlib import Path

from benchmarks.classes import answers, hand_in, new_course, timed, workshop
from tenfold import catalogue

FLOOR = "import numpy, scipy.linalg, pytest"
HEAVY = {"jinja2", "matplotlib", "nbformat", "nbgrader", "numpy", "pytest", "sqlalchemy", "sympy"}


def best(*command: str | Path, cwd: Path) -> float:
    return min(timed(*command, cwd=cwd) for _ in range(7))


def checked(name: str, folder: Path) -> tuple[float, float]:
    """The ratio to the imports, and the seconds. They take turns, as a machine's speed drifts."""
    (folder / "work.py").write_text("\n\n".join(answers(name, 0).values()), "utf-8")
    commands = ("python", "-c", FLOOR), ("tenfold", "check", "work.py")
    rounds = [[timed(*command, cwd=folder) for command in commands] for _ in range(9)]
    floor, seconds = map(min, zip(*rounds, strict=True))
    return seconds / floor, seconds


def heavy_imports(*arguments: str) -> set[str]:
    command = ["python", "-X", "importtime", "-m", "tenfold", *arguments]
    return HEAVY & set(subprocess.run(command, capture_output=True, text=True).stderr.split())


def main() -> None:
    with workshop() as folder:
        floor = best("python", "-c", FLOOR, cwd=folder)
        print(f"`{FLOOR}`: {floor:.2f} s.\n\n| Command | Seconds | Times that |\n|---|--:|--:|")

        def row(label: str, seconds: float) -> None:
            print(f"| {label} | {seconds:.2f} | {seconds / floor:.1f} |", flush=True)

        for command in ("--help", "list"):
            heavy = ", ".join(heavy_imports(command)) or "none"
            row(f"`{command}` (heavy imports: {heavy})", best("tenfold", command, cwd=folder))
        for command in ("start mixtures", "question shapley --seed 1", "verify bayes", "init new"):
            row(f"`{command}`", timed("tenfold", *command.split(), cwd=folder))
        row("`release bayes`", timed("tenfold", "release", "bayes", cwd=folder / "new"))
        row("`package`", timed("tenfold", "package", cwd=folder / "new"))

        checks = sorted((*checked(name, folder), name) for name in catalogue.assignments())
        for label, place in {"fastest": 0, "median": len(checks) // 2, "slowest": -1}.items():
            ratio, seconds, name = checks[place]
            print(f"| `check`, a solved sheet: {label} (`{name}`) | {seconds:.2f} | {ratio:.1f} |")

        for size in (20, 1000):
            root = new_course(folder / str(size), "bayes").course.root
            hand_in(root, "bayes", size, partial(answers, "bayes"))
            with zipfile.ZipFile(root / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
                for number, path in enumerate(root.glob("submitted/*/bayes/*")):
                    archive.write(path, f"s{number}_{number}_assignsubmission_file/{path.name}")
            shutil.rmtree(root / "submitted")
            for command in ("collect bayes all.zip", "grade bayes", "report bayes", "export bayes"):
                seconds = timed("tenfold", *command.split(), cwd=root)
                row(f"`{command.split()[0]}`, {size:,} students", seconds)


if __name__ == "__main__":
    main()
