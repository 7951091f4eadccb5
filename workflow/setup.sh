# shellcheck shell=bash
# Sourced from the checkout's root. Brings .venv up to the pinned versions, and puts it on PATH.
wanted=$(pwd; cat pyproject.toml envs/pinned.txt)
if [[ ! -f .venv/installed || $(<.venv/installed) != "$wanted" ]]; then
    python=${PYTHON:-python3}
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || {
        echo "snakemat needs Python 3.11 or newer. Set PYTHON to one." >&2
        exit 1
    }
    echo "Setting up .venv, which takes a few minutes." >&2
    "$python" -m venv --clear .venv
    .venv/bin/python -m pip install --quiet --constraint envs/pinned.txt -e '.[materials-project,tensorflow,test]'
    echo "$wanted" >.venv/installed
fi
export PATH="$PWD/.venv/bin:$PATH"
