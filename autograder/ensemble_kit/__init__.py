"""The part of Ensemble Lab that students receive. It holds no answers."""
