"""Follow pages of the manual with whichever tenfold is on the PATH: `python guides.py PAGE...`.

Each `sh` block is run, and each other block that its text names a file for is saved there.
"""

import re
import shlex
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

# These install, wait for a person, or need other machines.
LEFT_OUT = re.compile(r"(pip|make|git|dask|jupyter) |.*--scheduler")


def follow(page, folder):
    """Returns the folder that the page ends in, and what each of our commands printed last."""
    printed = {}
    steps = re.findall(r"(.*?)```(\w*)\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    for prose, language, block in steps:
        named = re.findall(r"(Add to|Replace|Save this as|,|in)\s+`([\w/]+\.(?:py|toml))`", prose)
        if language == "sh":
            for line in re.split(r"\n\s*| && ", block.strip()):
                words = shlex.split(line, comments=True)
                if words[0] == "cd":
                    folder /= words[1]
                elif words[:2] == ["tenfold", "practice"]:
                    _visit([*words, "--no-browser"], folder)
                elif not LEFT_OUT.match(line):
                    printed[words[1]] = _run(words, folder, int("exits with 1" in line))
        elif named and prose.rstrip().endswith(":"):
            verb, name = named[-1]
            (folder / name).parent.mkdir(exist_ok=True)
            with (folder / name).open("a" if verb == "Add to" else "w", encoding="utf-8") as file:
                file.write("\n\n" * (verb == "Add to") + block)
    return folder, printed


def _run(words, folder, code):
    done = subprocess.run(words, cwd=folder, input="", capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (code, ""), f"{words}: {done.stdout}{done.stderr}"
    assert "\x1b" not in done.stdout
    return done.stdout


def _visit(words, folder):
    with subprocess.Popen(words, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"</html>" in opener.open(address).read()
        finally:
            server.kill()


def awkward_folder(parent):
    folder = Path(tempfile.mkdtemp(prefix="für später ", dir=parent)).resolve()
    (folder / "grader.py").write_text("raise SystemExit('a stray grader.py was imported')")
    return folder


if __name__ == "__main__":
    for page in sys.argv[1:]:
        print(f"{Path(page).name}: ran {', '.join(follow(Path(page), awkward_folder('.'))[1])}")
