#!/usr/bin/env bash
# Installs tenfold elsewhere, from a wheel and then from a git URL, and runs the demo with each.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/für später" && cd "$work/für später"
echo 'raise SystemExit("a stray grader.py was imported")' > grader.py

"${PYTHON:-python3}" -m venv env
env/bin/pip wheel --quiet --no-deps --wheel-dir wheel "$checkout"
env/bin/pip install --quiet wheel/tenfold-*.whl
env/bin/tenfold demo from-wheel | grep '30 graded, 0 unchanged, 0 not graded'

env/bin/pip install --quiet --force-reinstall --no-deps "git+file://$checkout"
env/bin/tenfold demo from-git | grep '30 graded, 0 unchanged, 0 not graded'

# The student package, alone in a new environment.
env/bin/tenfold package --out handout >/dev/null
"${PYTHON:-python3}" -m venv student
student/bin/pip install --quiet handout/*.whl
export TENFOLD_DATA=$PWD/progress PATH=$PWD/student/bin:$PATH
if student/bin/python -P -c 'import reference' 2>/dev/null; then exit 1; fi
cp "$(find from-git/submitted -path '*-right/*' -name bayes.ipynb | sort | tail -n 1)" bayes.ipynb
tenfold check bayes.ipynb | grep '25 of 25 points'
tenfold question shapley --seed 1 --solution | grep 'Keys:'
printf '1\n\n\nall\n' | tenfold oral --seed 1 | grep 'Which points did you make' >/dev/null
tenfold practice --no-browser --port 0 > practice.log &
server=$!
trap 'kill $server; rm -rf "$work"' EXIT
until address=$(grep -Eo 'http://[0-9.:]+' practice.log); do kill -0 $server; sleep 0.2; done
python -c 'import sys, urllib.request as web; web.urlopen(sys.argv[1])' "$address"
echo "The student package checks, asks, rehearses and serves."
