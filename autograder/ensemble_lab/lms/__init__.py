"""Learning systems: the downloads that they give, and the gradebooks that they take."""
