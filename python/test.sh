#!/usr/bin/env bash
# Tests the package, and its pages of the manual, in a build made with -DLANGSPAN_PYTHON=ON.
# usage: python/test.sh [BUILD [PYTHON]]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
build=$(cd "${1:-$root/build}" && pwd)
python=${2:-/usr/bin/python3}

export PYTHONPATH=$build/python PATH=$build/bin:$PATH
"$python" -m pytest --quiet -p no:cacheprovider "$root/tests/python"
"$python" "$root/tests/docs/snippets.py" python "$build/bin"
