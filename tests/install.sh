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
