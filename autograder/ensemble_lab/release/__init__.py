"""Building what leaves the instructor's machine: the student kit and the autograder."""
