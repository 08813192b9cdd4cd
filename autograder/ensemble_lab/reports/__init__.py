"""Showing final grades: grades.csv, the terminal, feedback pages and the class report."""
