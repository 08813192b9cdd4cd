import numpy as np


def type_decides(predictions, task):
    """the array's type decides the rule. Can numbers to be averaged be whole?"""
    if predictions.dtype.kind == "f":
        return predictions.mean(axis=0)
    return np.array([np.bincount(votes).argmax() for votes in predictions.T])


def averages_classes(predictions, task):
    """class numbers are averaged. Is a bird halfway between an airplane and a deer?"""
    mean = predictions.mean(axis=0)
    return mean if task == "regression" else np.round(mean).astype(int)


def median_for_mean(predictions, task):
    """you take the median of the numbers. Which average does the docstring name?"""
    if task == "regression":
        return np.median(predictions, axis=0)
    return np.array([np.bincount(votes).argmax() for votes in predictions.T])


def ties_to_the_first_vote(predictions, task):
    """a tie goes to the class that was named first, or to the highest. Which class should
    get it?
    """
    if task == "regression":
        return predictions.mean(axis=0)
    return np.array([max(votes, key=votes.count) for votes in predictions.T.tolist()])
