"""typed_to_c.py FOLDER MODULE ...: has mypyc turn typed Python modules into C, which CMake then builds.

FOLDER gets the code of them all, as `__native_rankhands.c`, a small file for each module that loads it from
there, and mypyc's own support code.
"""

import os
import shutil
import sys
from pathlib import Path

from mypyc.build import include_dir, mypycify

# The result must not depend on what else is installed. Faults in the other modules are for the linter to find.
MYPY_OPTIONS = [
    "--config-file=",
    f"--cache-dir={os.devnull}",
    "--no-site-packages",
    "--ignore-missing-imports",
    "--follow-imports=silent",
    "--warn-unreachable",  # mypyc leaves out such code, even where mypy is mistaken.
]

folder, *modules = sys.argv[1:]
mypycify([*MYPY_OPTIONS, *modules], target_dir=folder, group_name="rankhands")
shutil.copytree(include_dir(), Path(folder, "support"), dirs_exist_ok=True, copy_function=shutil.copyfile)
