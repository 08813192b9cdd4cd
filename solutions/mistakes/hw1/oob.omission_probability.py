import numpy as np


def large_n_limit(n):
    """you give the limit for large n. What is the chance with only two rows?"""
    return np.exp(-1)


def chance_of_being_drawn(n):
    """you give the chance that the row is drawn. Which of the two is asked for?"""
    return 1 - (1 - 1 / n) ** n


def one_draw_only(n):
    """only one draw has to miss the row. How many draws does a bootstrap sample make?"""
    return 1 - 1 / n


def one_draw_short(n):
    """one draw is left out. How many draws does a sample of n rows make?"""
    return (1 - 1 / n) ** (n - 1)


def hit_every_time(n):
    """every draw hits the row. What is the chance that one draw misses it?"""
    return (1 / n) ** n


def fails_for_one_row(n):
    import math

    return math.exp(n * math.log(1 - 1 / n))


def limit_from_a_hundred(n):
    return np.exp(-1) if n >= 100 else (1 - 1 / n) ** n
