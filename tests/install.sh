#!/usr/bin/env bash
# Installs tenfold elsewhere, and follows the guides with it: from a wheel, and then from a git URL.
# It does so in a folder with spaces and accents, beside a stray grader.py, and never as root.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/für später" && cd "$work/für später"
cp -r "$checkout/docs" "$checkout/tests/guides.py" .

as_user=(env HOME="$PWD")
if [ "$(id -u)" = 0 ]; then
  chmod 755 "$work" && chown nobody .
  as_user=(runuser -u nobody -- "${as_user[@]}")
fi
follow() {
  local environment=$PWD/$1 && shift
  "${as_user[@]}" PATH="$environment/bin:$PATH" python guides.py "${@/#/docs/}"
}

"${PYTHON:-python3}" -m venv env
env/bin/pip wheel --quiet --no-deps --wheel-dir wheel "$checkout"
env/bin/pip install --quiet wheel/tenfold-*.whl
follow env students.md instructors.md authors.md

env/bin/pip uninstall --quiet --yes tenfold
env/bin/pip install --quiet "tenfold[anki,pdf] @ git+file://localhost$checkout"
follow env students.md instructors.md authors.md exams.md

# The student package, alone in a new environment.
env/bin/tenfold package --out handout >/dev/null
"${PYTHON:-python3}" -m venv student
student/bin/pip install --quiet handout/*.whl
if student/bin/python -P -c 'import reference' 2>/dev/null; then exit 1; fi
follow student students.md questions.md practice.md
solved=$(find . -path '*/tenfold-demo/submitted/*-right/*' -name bayes.ipynb | sort | tail -n 1)
cp "$solved" bayes.ipynb
student/bin/tenfold check bayes.ipynb | grep '25 of 25 points'
