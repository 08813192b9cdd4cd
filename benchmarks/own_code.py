"""What a class's own code costs with no grader around it."""

import contextlib
import importlib
import io
import time
import warnings
import zipfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from ensemble_kit.runner.calls import unpack
from ensemble_lab.course.folder import Course
from ensemble_lab.course.modules import ModuleSet

_COURSE = Course()


def _load_libraries(assignment: str) -> None:
    for library in _COURSE.master(assignment).assignment.imported_first:
        importlib.import_module(library)


def _seconds_of(assignment: str, submission: Path) -> float:
    with zipfile.ZipFile(submission) as archive:
        modules = ModuleSet({name: archive.read(name).decode() for name in archive.namelist()})
    spent = 0.0
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for question in _COURSE.master(assignment).questions:
            for _, example in (t for case in question.cases for t in question.trials(case)):
                try:
                    function = getattr(modules[question.module], question.function)
                except (ImportError, AttributeError):  # Its helper is in a file that is unstarted.
                    break
                arguments, keywords, probe = unpack(example.packed)
                start = time.process_time()
                with contextlib.suppress(Exception):
                    (partial(probe, function) if probe else function)(*arguments, **keywords)
                spent += time.process_time() - start
    return spent


def seconds(assignment: str, folder: Path, jobs: int) -> float:
    """For each core, where every example is run once, in processes that all students share."""
    with ProcessPoolExecutor(jobs, initializer=_load_libraries, initargs=(assignment,)) as pool:
        return sum(pool.map(partial(_seconds_of, assignment), folder.glob("*.zip"))) / jobs
