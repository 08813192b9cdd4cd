"""The commands of `python lab.py`, and the helpers of the walkthrough notebook."""
