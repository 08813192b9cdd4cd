"""Stand-in learners, probes and checks that cases share. Students see what a public case uses."""

import math
import os

import numpy as np

from ensemble_kit.compare import as_numbers, show
from ensemble_lab.course import load

SEED = int(os.environ.get("ENSEMBLE_LAB_TEST_SEED", "0"))
# A count is refused only where correct code would produce it less often than this.
RARITY = 1e-12

FEATURES = load("features")["train"]
CLASSES = load("labels")["train"]
TREES = load("forest")["validation"]
TRUTH = load("labels")["validation"]


class Recorder:
    """A learner that keeps what it was fitted on. It predicts its nearest training row's class."""

    def __init__(self, kind=0):
        self.kind = kind

    def get_params(self, deep=True):
        return {"kind": self.kind}

    def fit(self, X, y, sample_weight=None):
        self.X_, self.y_, self.classes_ = np.array(X, dtype=float), np.array(y), np.unique(y)
        self.weights_ = None if sample_weight is None else np.array(sample_weight, dtype=float)
        if self.X_.ndim != 2 or self.y_.shape != (len(self.X_),):
            raise ValueError(f"fit got X of shape {self.X_.shape} and y of shape {self.y_.shape}")
        return self

    def predict(self, X):
        distances = abs(np.asarray(X)[:, None] - self.X_).sum(axis=2)
        return self.y_[distances.argmin(axis=1)]

    def predict_proba(self, X):
        return (self.predict(X)[:, None] == self.classes_) * 1.0


class Column:
    """A fitted learner that predicts the value in one of the columns that it is shown."""

    def __init__(self, index):
        self.index = index

    def __repr__(self):
        return f"<a learner that predicts its column {self.index}>"

    def predict(self, X):
        return np.array(X)[:, self.index]


def naive_bayes():
    from sklearn.naive_bayes import GaussianNB

    return GaussianNB()


def records(members):
    """What each Recorder was fitted on, or else a complaint."""
    if not isinstance(members, list | tuple | np.ndarray):
        return f"the members should be a list, not of type {type(members).__name__}"
    if not all(hasattr(member, "X_") for member in members):
        return "each member should be a learner that has been fitted"
    if len(set(map(id, members))) < len(members):
        return "several members are one and the same object"
    return [{"X": m.X_, "y": m.y_, "weights": m.weights_, "kind": m.kind} for m in members]


def is_pair(result):
    return isinstance(result, list | tuple) and len(result) == 2


def unless_malformed(complaint):
    """A probe gives text in place of its findings when the result has the wrong form."""
    return lambda seen: (seen or "the result is empty") if type(seen) is str else complaint(seen)


def same_rows(rows, wanted):
    """Whether two tables hold the same rows, in whatever order."""
    if rows.shape != wanted.shape:
        return False
    return abs(rows[np.lexsort(rows.T)] - wanted[np.lexsort(wanted.T)]).max() < 1e-5


def fitted_on(record, X, y):
    return same_rows(np.column_stack([record["X"], record["y"]]), np.column_stack([X, y]))


def plausible(count, trials, chance):
    """Whether an event of that chance could happen `count` times in so many independent trials."""
    if chance in (0, 1):
        return count == chance * trials
    ways = math.lgamma(trials + 1) - math.lgamma(count + 1) - math.lgamma(trials - count + 1)
    odds = count * math.log(chance) + (trials - count) * math.log1p(-chance)
    return ways + odds > math.log(RARITY)


def call_repeatedly(function, arguments, times, seed, **keywords):
    """Your function was called many times with one Generator, and then a few times with a second
    Generator that had the same seed."""
    found = {}
    for part, calls in [("draws", times), ("replay", min(times, 8))]:
        rng = np.random.default_rng(seed)
        found[part] = [function(*arguments, rng, **keywords) for _ in range(calls)]
        if all(type(d) is np.ndarray and d.shape == found[part][0].shape for d in found[part]):
            found[part] = np.array(found[part])  # One array travels faster than many.
    return found


def form_of_draws(draws, size, limit):
    if draws is None or draws.ndim != 2:
        return f"each result should be a 1-D array of length {size}"
    if draws.shape[1] != size:
        return f"each result should have length {size}, but yours has length {draws.shape[1]}"
    if not np.isin(draws, np.arange(limit)).all() or draws.dtype == bool:
        return f"each value should be an integer from 0 to {limit - 1}"
    return ""


def draws_of(size, limit, *rules):
    """For `call_repeatedly`: `size` integers below `limit` each time, which obey the rules."""

    def complaint(seen):
        draws, replay = as_numbers(seen["draws"]), as_numbers(seen["replay"])
        if problem := form_of_draws(draws, size, limit) or form_of_draws(replay, size, limit):
            return problem
        if not np.array_equal(draws[: len(replay)], replay):
            return "two Generators with the same seed gave different results"
        return next(filter(None, (rule(draws.astype(int)) for rule in rules)), "")

    return complaint


def varied(draws):
    return "every call gave the same result" if (draws == draws[0]).all() else ""


def distinct(draws):
    has_repeats = (np.diff(np.sort(draws), axis=1) == 0).any()
    return "an index appears twice in one draw" if has_repeats else ""


def evenly(limit):
    """A rule for draws without replacement: no index is favoured."""

    def rule(draws):
        counts = [np.count_nonzero(draws == index) for index in range(limit)]
        if all(plausible(count, len(draws), draws.shape[1] / limit) for count in counts):
            return ""
        if not all(counts):
            return "some index was never drawn"
        return "some indices are drawn far more often than others"

    return rule


def place(path):
    return " > ".join(["the root", *({"L": "left", "R": "right"}[turn] for turn in path)])


def outline(tree, path=""):
    """A tree as {path: [label] or [feature, threshold]}, with paths like "LR"; or a complaint."""
    keys = set(tree) if isinstance(tree, dict) else set()
    if keys not in ({"label"}, {"feature", "threshold", "left", "right"}):
        return "each node should be a dict with just the keys of a leaf, or just those of a split"
    node = [tree["label"]] if len(keys) == 1 else [tree["feature"], tree["threshold"]]
    if not all(isinstance(value, int | float | np.number) for value in node):
        return "each label, feature and threshold should be a single number"
    nodes = {path: [float(value) for value in node]}
    for turn, side in [("L", "left"), ("R", "right")] if len(keys) > 1 else []:
        below = outline(tree[side], path + turn)
        if type(below) is str:
            return below
        nodes.update(below)
    return nodes


def outlines(trees):
    if not isinstance(trees, list | tuple | np.ndarray):
        return f"the result should be a list of trees, not of type {type(trees).__name__}"
    found = [outline(tree) for tree in trees]
    return next((each for each in found if type(each) is str), found)


def in_words(node):
    if len(node) == 1:
        return f"a leaf with label {show(node[0])}"
    return f"a split of feature {show(node[0])} at {show(node[1])}"


def repeatable(*rules):
    """For a probe that gives outlines of "trees", and a "replay" of them from the same seed."""

    def complaint(seen):
        for part in seen.values():
            if type(part) is str:
                return part or "the result is empty"
        if problem := next(filter(None, (rule(seen["trees"]) for rule in rules)), ""):
            return problem
        same = seen["trees"][: len(seen["replay"])] == seen["replay"]
        return "" if same else "two Generators with the same seed gave different trees"

    return complaint


def features_of(tree):
    return {node[0] for node in tree.values() if len(node) == 2}


def fresh_at_every_split(trees):
    """A rule for trees on three equally good features, so that each split has one candidate."""
    if len(set().union(*map(features_of, trees))) < 2:
        return "no split of any tree ever took a second one of the three equally good features"
    if all(len(features_of(tree)) < 2 for tree in trees):
        return "the trees use different features, but each tree keeps to a single one"
    return ""
