"""`python launch.py MODULE ARGUMENTS` runs one of this package's modules in any environment.

Putting the package's parent on the path would do, but an installed package's parent is another
Python's site-packages.
"""

import importlib.util
import runpy
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.dont_write_bytecode = True  # the installed package is not ours to write in
    sys.path[:] = [path for path in sys.path if Path(path) != Path(__file__).resolve().parent]
    spec = importlib.util.spec_from_file_location(
        "snakemat", Path(__file__).with_name("__init__.py")
    )
    assert spec is not None
    sys.modules["snakemat"] = importlib.util.module_from_spec(spec)
    runpy.run_module(f"snakemat.{sys.argv.pop(1)}", run_name="__main__")
