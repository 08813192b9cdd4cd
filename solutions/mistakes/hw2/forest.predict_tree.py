import numpy as np


def equal_goes_right(tree, X):
    """a value equal to the threshold goes right. Which side does the docstring give it?"""

    def label(node, row):
        while "label" not in node:
            node = node["left" if row[node["feature"]] < node["threshold"] else "right"]
        return node["label"]

    return np.array([label(tree, row) for row in X])


def never_returns_to_the_root(tree, X):
    """each row starts where the one before it ended. Where should it start?"""
    labels = []
    for row in X:
        while "label" not in tree:
            tree = tree["left" if row[tree["feature"]] <= tree["threshold"] else "right"]
        labels.append(tree["label"])
    return np.array(labels)


def left_in_leaf_order(tree, X):
    """the answers come out leaf by leaf. Which row does each one belong to?"""

    def labels(node, rows):
        if "label" in node:
            return [node["label"]] * len(rows)
        left = rows[:, node["feature"]] <= node["threshold"]
        return labels(node["left"], rows[left]) + labels(node["right"], rows[~left])

    return np.array(labels(tree, X))
