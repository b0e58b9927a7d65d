"""Each rule's declared memory against its peak in a finished run: python benchmarks/memory.py CONFIG FOLDER"""

import re
import subprocess
import sys
from pathlib import Path

import pandas as pd

config, folder = sys.argv[1:]
command = [sys.executable, "-m", "hemlib", "run", config, "--directory", folder, "--", "--dry-run", "--forceall"]
plan = subprocess.run(command, check=True, capture_output=True, text=True).stdout
jobs = []
for rule, log, declared in re.findall(r"rule (\w+):\n(?:    .*\n)*?    log: (.*)\n(?:    .*\n)*?.*mem_mb=(\d+)", plan):
    file = Path(folder, log)
    if peak := file.exists() and re.search(r"and (\d+) MB", file.read_text()):
        jobs.append((rule, int(peak[1]), int(declared) / (int(peak[1]) * 2**20 / 1e6)))
rules = pd.DataFrame(jobs, columns=["rule", "peak", "ratio"]).groupby("rule")
print(rules.agg(peak_mb=("peak", "max"), least=("ratio", "min"), most=("ratio", "max")).round(1).to_string())
