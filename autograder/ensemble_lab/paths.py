"""Where the course material lies: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE / "content" if (PACKAGE / "content").is_dir() else PACKAGE.parents[1]

ASSIGNMENTS = ROOT / "assignments"
DATA = ROOT / "data"
QUESTIONS = ROOT / "autograder" / "questions"
SOLUTIONS = ROOT / "solutions"
