"""The instructor's side of Ensemble Lab. It holds the answers, and never goes to students."""
