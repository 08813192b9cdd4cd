"""A student's own helper module. This style uses the standard library, and returns tuples."""

from collections import Counter


def leaders(votes):
    """The classes with the most votes, in order of their first vote."""
    tally = Counter(votes)
    most = max(tally.values())
    return [label for label, count in tally.items() if count == most]


def top_class(row):
    return row.index(max(row))
