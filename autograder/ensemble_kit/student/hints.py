"""`python lab.py hint`: one more hint each time."""

import textwrap

import click

from ensemble_kit.frozen import KIT
from ensemble_kit.student.checking import question


def show_next_hint(name: str) -> None:
    hints = question(name).hints
    tally = KIT / ".hints" / name  # One byte for each time that the student asked.
    tally.parent.mkdir(exist_ok=True)
    with tally.open("ab") as marks:
        marks.write(b".")
    shown = hints[: tally.stat().st_size]
    for number, hint in enumerate(shown, 1):
        click.echo(
            textwrap.fill(f"Hint {number} of {len(hints)}: {hint}", 100, subsequent_indent="  ")
        )
    more = len(shown) < len(hints)
    click.echo("Run this again for the next hint." if more else f"{name} has no more hints.")
