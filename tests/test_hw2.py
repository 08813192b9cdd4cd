"""hw2's reference against scikit-learn, its handout against its figures, and its tests' seeds."""

import csv
import os
import re
import runpy
import subprocess
import sys
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
import sklearn
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import AdaBoostClassifier, StackingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from ensemble_kit.judge.submission import check_public
from ensemble_kit.workers.launch import unconfined_launcher
from ensemble_kit.workers.limits import Limits
from ensemble_kit.workers.worker import Workers
from ensemble_lab.course import load
from ensemble_lab.course.folder import SHIPPED
from ensemble_lab.course.synthetic import write_submission
from support import COURSE, with_body, with_top_level

MODULES = ("bagging", "forest", "boosting", "stacking")
WORK = SimpleNamespace(**{name: COURSE.master("hw2").reference[name] for name in MODULES})
bagging, forest, boosting, stacking = vars(WORK).values()
FOLDER = SHIPPED / "assignments/hw2"
X, Y = load("features")["train"][:400, :24].astype(float), load("labels")["train"][:400]
X_NEW = load("features")["validation"][:200, :24].astype(float)

quickly = settings(max_examples=40, derandomize=True, database=None, deadline=None)
seeds = st.integers(0, 2**32 - 1)


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    with threadpool_limits(1):
        yield


def their_samme(learner, **settings):
    model = AdaBoostClassifier(learner, **settings)
    # Before 1.6, scikit-learn's default was another algorithm.
    return model.set_params(algorithm="SAMME") if "algorithm" in model.get_params() else model


@pytest.mark.parametrize("n_classes", [2, 10])
@pytest.mark.parametrize(
    "make_learner", [GaussianNB, partial(DecisionTreeClassifier, max_depth=1, random_state=0)]
)
def test_samme_matches_scikit_learn(make_learner, n_classes):
    rows = n_classes > Y
    theirs = their_samme(make_learner(), n_estimators=6, random_state=0)
    theirs.fit(X[rows], Y[rows])
    members, alphas = boosting.fit_adaboost(make_learner, X[rows], Y[rows], n_classes, 6)
    assert len(members) == len(theirs.estimators_) > 2
    assert alphas == pytest.approx(theirs.estimator_weights_[: len(members)])
    votes = boosting.weighted_vote(bagging.member_predictions(members, X_NEW), alphas, n_classes)
    assert np.array_equal(votes, theirs.predict(X_NEW))


def test_a_perfect_first_member_ends_boosting_as_in_scikit_learn():
    theirs = their_samme(DecisionTreeClassifier(), n_estimators=5).fit(X, Y)
    members, alphas = boosting.fit_adaboost(DecisionTreeClassifier, X, Y, 10, 5)
    assert len(members) == len(theirs.estimators_) == 1
    assert alphas.tolist() == [theirs.estimator_weights_[0]] == [1]


def test_a_first_member_at_chance_is_refused_as_in_scikit_learn():
    blank, y = np.zeros((4, 1)), np.array([0, 1, 0, 1])
    with pytest.raises(ValueError, match="worse than random"):
        their_samme(DecisionTreeClassifier()).fit(blank, y)
    members, alphas = boosting.fit_adaboost(DecisionTreeClassifier, blank, y, 2, 5)
    assert len(members) == len(alphas) == 0


def test_the_stack_matches_scikit_learn():
    makers = [GaussianNB, partial(DecisionTreeClassifier, max_depth=4, random_state=0)]
    folds = stacking.assign_folds(len(X), 4, np.random.default_rng(0))
    held_out = np.array([stacking.out_of_fold(make, X, Y, folds, 10) for make in makers])
    members, combiner = stacking.fit_stack(makers, LogisticRegression, X, Y, held_out)
    named = [(str(position), make()) for position, make in enumerate(makers)]
    theirs = StackingClassifier(named, LogisticRegression(), cv=PredefinedSplit(folds)).fit(X, Y)
    assert combiner.coef_ == pytest.approx(theirs.final_estimator_.coef_)
    ours = stacking.predict_stack(members, combiner, X_NEW, 10)
    assert np.array_equal(ours, theirs.predict(X_NEW))


@quickly
@given(seeds, st.integers(2, 40), st.integers(2, 12))
def test_the_best_split_costs_what_scikit_learns_does(seed, n, levels):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(levels, size=(n, 3)) / 2, rng.integers(4, size=n)
    X[:2, 0], y[:2] = [0, 0.5], [0, 1]
    theirs = DecisionTreeClassifier(max_depth=1).fit(X, y).tree_
    feature, threshold = forest.best_split(X, y, np.arange(3))
    left = X[:, feature] <= threshold
    cost = sum(side.sum() * forest.gini(y[side]) for side in (left, ~left))
    assert forest.gini(y) == pytest.approx(theirs.impurity[0])
    assert cost == pytest.approx(theirs.impurity[1:] @ theirs.n_node_samples[1:])


@pytest.mark.parametrize("feature", range(3))
def test_a_tree_on_one_feature_matches_scikit_learn(feature):
    column, new = np.round(X[:, [feature]] * 64), np.round(X_NEW[:, [feature]] * 64)
    tree = forest.grow_tree(column, Y, 3, np.random.default_rng(0))
    theirs = DecisionTreeClassifier(max_depth=3).fit(column, Y)
    assert np.array_equal(forest.predict_tree(tree, new), theirs.predict(new))


@quickly
@given(seeds, st.integers(2, 30), st.integers(2, 10))
def test_reweighting_leaves_the_last_member_at_chance(seed, n, n_classes):
    rng = np.random.default_rng(seed)
    weights, wrong = rng.dirichlet(np.ones(n)), np.arange(n) < rng.integers(1, n)
    alpha = boosting.member_weight(weights[wrong].sum(), n_classes)
    assert boosting.reweight(weights, wrong, alpha)[wrong].sum() == pytest.approx(1 - 1 / n_classes)


@pytest.mark.filterwarnings("ignore:The number of unique classes")
@quickly
@given(seeds, st.integers(2, 12), st.integers(2, 12))
def test_no_row_hears_of_its_own_class_out_of_fold(seed, n_folds, n):
    n += n_folds
    folds = stacking.assign_folds(n, n_folds, np.random.default_rng(seed))
    outputs = stacking.out_of_fold(DecisionTreeClassifier, X[:n, :2], np.arange(n), folds, n)
    assert outputs.sum(axis=1) == pytest.approx(np.ones(n))
    assert not outputs[folds[:, None] == folds].any()


def handouts_results():
    """Each table of accuracies in the handout, as {row name: its numbers}."""
    handout = (FOLDER / "README.md").read_text("utf-8")
    tables = re.findall(r"^\| Accuracy.*\n.*\n((?:\|.*\n)+)", handout, re.MULTILINE)
    rows = [[line.strip("| ").split(" | ") for line in table.splitlines()] for table in tables]
    return [{name: [float(c.rstrip("%")) for c in cells] for name, *cells in t} for t in rows]


@pytest.mark.slow
def test_the_handout_reports_what_its_figures_show():
    figures = runpy.run_path(str(FOLDER / "lab_figures.py"))["FIGURES"]
    stability, diversity, forests, boosted, stacks = (f.draw(WORK, load).axes for f in figures)

    def widths(axes):
        return [bar.get_width() for bar in axes.patches]

    def ends(axes):
        return {line.get_label().split(":")[0]: [line.get_ydata()[-1]] for line in axes.lines}

    titles = [re.fullmatch(r"(.*)\n\D*(\d+)%.*", axes.get_title()) for axes in stability]
    names = [label.get_text() for label in stacks[0].get_yticklabels()]
    shown = [
        {t[1]: [*widths(axes), float(t[2])] for t, axes in zip(titles, stability, strict=True)},
        ends(forests[0]),
        ends(boosted[0]),
        {name: [width] for name, width in zip(names, widths(stacks[0]), strict=True)},
    ]
    # The handout allows a few points, since NumPy may change its random streams.
    for stated, drawn in zip(handouts_results(), shown, strict=True):
        assert stated == {name: pytest.approx(values, abs=3) for name, values in drawn.items()}

    *votes, [alone] = ends(diversity[0]).values()
    assert np.ptp(votes) < 5 and np.min(votes) > alone + 10
    fresh, bagged, kept = (line.get_ydata() for line in forests[0].lines)
    assert fresh[0] < bagged[0] - 5 and fresh[-1] > max(bagged[-1], kept[-1])
    assert (np.diff(boosted[0].lines[0].get_ydata()) < 0).any()
    honest, leaky = np.reshape(widths(stacks[1]), (2, 3))
    assert honest.argmin() == leaky.argmax() == 0


def test_the_handout_states_each_questions_points():
    handout = (FOLDER / "README.md").read_text("utf-8")
    stated = re.findall(r"^\| `(\w+)` \|.*\| (\d+) \|$", handout, re.MULTILINE)
    actual = [
        (q.function, sum(case.points for case in q.cases)) for q in COURSE.master("hw2").questions
    ]
    assert [(function, int(points)) for function, points in stated] == actual


@pytest.fixture(scope="module")
def first_feedback(tmp_path_factory):
    """What a student is told about bootstrap_rows, when it evaluates `use` after `imports`."""
    assignment, solution = COURSE.master("hw2").assignment, COURSE.master("hw2").solution
    launcher = unconfined_launcher(assignment.imported_first, Limits())
    workers = Workers(launcher, Limits(), tmp_path_factory.mktemp("scratch"), assignment)

    def check(imports, use):
        files = with_top_level(
            "bagging", imports, with_body("bagging.bootstrap_rows", use, solution)
        )
        [result] = check_public(
            workers, lambda _: COURSE.master("hw2").questions[0], files, assignment.questions[:1]
        ).questions
        return result.cases[0].feedback

    yield check
    launcher.close()


@pytest.mark.parametrize(
    ("imports", "use"),
    [
        ("import sklearn.ensemble", "sklearn.ensemble.BaggingClassifier"),
        ("import sklearn.ensemble as ready_made", "ready_made.BaggingClassifier"),
        ("from sklearn import ensemble", "ensemble.BaggingClassifier"),
        ("from sklearn import *", "ensemble.BaggingClassifier"),
        ("from sklearn.ensemble import BaggingClassifier", "BaggingClassifier()"),
        ("from sklearn.ensemble._forest import BaseForest", "BaseForest.fit"),
        pytest.param(
            "import sklearn",
            "sklearn.ensemble.AdaBoostClassifier",
            marks=pytest.mark.skipif(
                not hasattr(sklearn, "__getattr__"), reason="This version imports nothing lazily."
            ),
        ),
        ("import importlib", "importlib.import_module('sklearn.ensemble')"),
        ("", "__import__('sklearn.ensemble')"),
        ("", "from sklearn import ensemble; ensemble.BaggingClassifier"),
    ],
)
def test_sklearn_ensemble_is_refused_with_the_reason(first_feedback, imports, use):
    reason = COURSE.master("hw2").assignment.refused["sklearn.ensemble"]
    assert reason in first_feedback(imports, use).message


@pytest.mark.parametrize(
    "learner",
    [
        "tree.DecisionTreeClassifier",
        "linear_model.LogisticRegression",
        "neighbors.KNeighborsClassifier",
        "svm.LinearSVC",
        "neural_network.MLPClassifier",
    ],
)
def test_single_learners_are_allowed(first_feedback, learner):
    module, name = learner.split(".")
    fit = f"model = {name}().fit(np.eye(6), np.arange(6) % 2)"
    imports = f"from sklearn.{module} import {name}\n{fit}"
    assert first_feedback(imports, "model.predict(np.eye(6))") is None


@pytest.mark.slow
def test_every_style_earns_full_marks_under_other_seeds(tmp_path):
    for name, files in COURSE.master("hw2").styles.items():
        write_submission(tmp_path / "class" / name, files)
    command = [sys.executable, "-m", "ensemble_lab", "grade", "hw2", str(tmp_path / "class")]
    runs = {
        seed: subprocess.Popen(
            [*command, "--out", str(tmp_path / seed), "--trust-submissions", "--jobs", "1"],
            env={**os.environ, "ENSEMBLE_LAB_TEST_SEED": seed},
        )
        for seed in ("1", "2")
    }
    assert [run.wait() for run in runs.values()] == [0, 0]
    for seed in runs:
        rows = csv.DictReader((tmp_path / seed / "grades.csv").read_text("utf-8-sig").splitlines())
        totals = {row["student"]: float(row["total"]) for row in rows}
        assert totals == dict.fromkeys(COURSE.master("hw2").styles, 100)
