"""From whatever a student handed in to the files that are graded."""
