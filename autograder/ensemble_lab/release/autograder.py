"""The files of hwN-autograder.zip, for Gradescope and for stock Otter."""

import json
from pathlib import Path

import msgspec

import ensemble_kit
from ensemble_kit import pages
from ensemble_kit.assignment import Assignment
from ensemble_lab import material, paths
from ensemble_lab.gradescope.rendering import OUR_FAILURE
from ensemble_lab.gradescope.run import SETTINGS, Release
from ensemble_lab.release.contents import data_contents, folder_contents, requirements
from ensemble_lab.release.student_kit import RUNNER_PACKAGES
from ensemble_lab.release.walkthrough import notebook

_PACKAGES = (*RUNNER_PACKAGES, "py-landlock", "pyseccomp")
_PLUGIN = "ensemble_lab.gradescope.otter_plugin.ConfinedJudge"


def autograder_files(assignment: Assignment, hidden_visibility: str) -> dict[str, bytes]:
    name = assignment.name
    files = folder_contents(Path(ensemble_kit.__file__).parent, "ensemble_kit/")
    for file, content in folder_contents(paths.PACKAGE, "ensemble_lab/").items():
        if not file.startswith("ensemble_lab/content/"):
            files[file] = content
    for folder in (
        paths.QUESTIONS / name,
        paths.SOLUTIONS / name,
        paths.SOLUTIONS / "mistakes" / name,
    ):
        inside = folder.relative_to(paths.ROOT).as_posix()
        files |= folder_contents(folder, f"ensemble_lab/content/{inside}/")
    stored = (file.removesuffix(".npz") for file in material.lecture_data().manifest["files"])
    needed = (file for file in stored if file in assignment.data or file.startswith("reserved/"))
    files |= data_contents(needed, "ensemble_lab/content/data/")

    def rendered(template: str) -> bytes:
        packages = requirements(assignment, _PACKAGES)
        return pages.render("ensemble_lab", template, assignment=assignment, requirements=packages)

    return files | {
        "setup.sh": rendered("autograder/setup.sh.jinja"),
        "run_autograder": rendered("autograder/run_autograder.jinja"),
        "requirements.txt": rendered("kit/requirements.txt.jinja"),
        "constraints.txt": rendered("autograder/constraints.txt"),
        "our-failure.json": json.dumps(OUR_FAILURE).encode(),
        SETTINGS: msgspec.json.encode(Release(name, hidden_visibility)),
        # The rest is for stock Otter, which needs one notebook and a folder of tests.
        "otter_config.json": json.dumps({"plugins": [_PLUGIN], "print_summary": True}).encode(),
        "tests/README.txt": b"The tests are in ensemble_lab/content/autograder/questions.\n",
        "files/ensemble-lab-driver.ipynb": notebook([]).encode(),
        "files/ensemble_lab.py": rendered("autograder/redirect.py.jinja"),
        "files/ensemble_lab": b"Holds this name, so that no folder of a student's can.\n",
    }
