"""What `hem run` shows of Snakemake's many messages: a progress bar, and what needs the user."""

import logging
import re
from pathlib import Path

from tqdm import tqdm

from hemlib.joblog import ERRORS
from hemlib.progress import bar

_ROUTINE_EVENTS = {
    "job_info",
    "job_started",
    "job_finished",
    "group_info",
    "run_info",
    "resources_info",
    "workflow_started",
}
_ROUTINE = re.compile(r"Select jobs|Building DAG|Assuming unrestricted|host:|Using shell|Conda environments: ignored")
_AFTERMATH = re.compile(
    r"RuleException|Error in rule|Shutting down|Exiting because|Will exit|Complete log|Elapsed time|"
    r"WorkflowError:\s+At least one job"
)


class Console(logging.Filter):
    def __init__(self) -> None:
        super().__init__()
        self._jobs: tqdm | None = None

    def filter(self, record: logging.LogRecord) -> bool:
        event, message = str(getattr(record, "event", "")), str(record.msg).lstrip()
        if event in ("job_started", "progress"):
            self._advance(getattr(record, "done", None), getattr(record, "total", None))
            return False
        if _AFTERMATH.match(message) and any(Path(ERRORS).glob("*")):
            return False  # The job has said what is wrong.
        return event not in _ROUTINE_EVENTS and not _ROUTINE.match(message)

    def _advance(self, done: int | None, total: int | None) -> None:
        if self._jobs is None:
            self._jobs = bar("Jobs", layout="| {n_fmt}/{total_fmt} [{elapsed}]", miniters=1)
        if done is not None:
            self._jobs.total = total
            self._jobs.update(done - self._jobs.n)
            if done == total:
                self._jobs.close()
