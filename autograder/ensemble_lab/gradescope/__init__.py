"""Grading one upload at a time, on Gradescope or under stock Otter."""
