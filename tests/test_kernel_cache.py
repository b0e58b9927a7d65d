import os
import shutil
import subprocess
import sys

from hemlib import bundle

PROGRAM = """
from hemlib import dag
assert dag.Dag.from_parents({"b": ["a"], "c": ["b"]}).post_order.tolist() == [2, 1, 0]
print(sum(dag._post_order.stats.cache_hits.values()))
"""


def cache_hits(count, install, **environment):
    """Start `count` processes at once, and return how often each found its kernel in the cache."""
    options = {"cwd": install, "env": {**os.environ, **environment}, "stdout": subprocess.PIPE}
    processes = [subprocess.Popen([sys.executable, "-B", "-c", PROGRAM], **options) for _ in range(count)]
    return [int(process.communicate()[0]) for process in processes]


def test_jobs_share_kernels_without_writing_to_the_install(tmp_path):
    install, cache = tmp_path / "install", str(tmp_path / "cache")
    shutil.copytree(bundle.PACKAGE, install / "hemlib", ignore=shutil.ignore_patterns("__pycache__"))
    files = set(install.rglob("*"))
    assert 0 in cache_hits(4, install, HEMLIB_CACHE=cache)
    assert cache_hits(1, install, HEMLIB_CACHE=cache, NUMBA_CPU_NAME="generic") == [0]  # Another node's CPU.
    assert cache_hits(1, install, HEMLIB_CACHE=cache) == [1]
    assert set(install.rglob("*")) == files


def test_with_nowhere_to_write_each_process_compiles(tmp_path):
    shutil.copytree(bundle.PACKAGE, tmp_path / "hemlib", ignore=shutil.ignore_patterns("__pycache__"))
    blocked = tmp_path / "hemlib/__pycache__"  # A file in a folder's place stops even the superuser.
    blocked.touch()
    assert cache_hits(1, tmp_path, HEMLIB_CACHE=str(blocked), XDG_CACHE_HOME=str(blocked)) == [0]
