import subprocess
import sys

from tests.helpers import HARBOR, ROOT

HEAVY = "dask distributed matplotlib nltk numba pandas pulp pyarrow scipy.stats sklearn torch transformers".split()


def last_line(code):
    run = subprocess.run([sys.executable, "-c", code], input=HARBOR, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    return run.stdout.splitlines()[-1]


def test_the_command_imports_nothing_heavy_for_one_story():
    code = f"""
import sys
from ilpsum.cli import main
print(main(["summarize"]), [name for name in {HEAVY} if name in sys.modules])
"""
    assert last_line(code) == "0 []"


def test_the_python_interface_leaves_the_libraries_whole():
    code = """
import gc, sys
threshold = gc.get_threshold()
import ilpsum
ilpsum.summarize(sys.stdin.read())
import lightgbm.compat, thinc.compat
print(lightgbm.compat.SKLEARN_INSTALLED, thinc.compat.has_torch, gc.get_threshold() == threshold, "numba" in sys.modules)
"""
    assert last_line(code) == "True True True False"
