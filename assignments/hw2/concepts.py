"""Part 5: why the methods work, and when they do not.

Each function asks one question. Make it return the letter of the best answer, as a string. The
public check says only whether you have given a letter; the points are hidden.
"""


def rows_seen() -> str:
    """From 1,000 rows, one member gets a bootstrap sample and another a 50% subsample. What is each
    fitted on?

    A. The first on about 630 rows, all different, and the second on 500, all different.
    B. The first on 1,000 rows, about 630 of them different, and the second on 500 different ones.
    C. The first on 1,000 rows, all different, and the second on 500, about 315 of them different.
    D. The first on 1,000 rows, about 370 of them different, and the second on 500 different ones.
    """
    raise NotImplementedError


def stable_learner() -> str:
    """Bagging lifts a deep tree's accuracy by many points, and that of logistic regression by
    almost none. What explains the difference?

    A. Logistic regression ignores repeated rows, so its samples are in effect all the same.
    B. A vote can help only members that are right on fewer than half of the images.
    C. Each tree gains accuracy from its bootstrap sample, while each linear model loses some.
    D. The linear models change little with the sample, so they make mostly the same mistakes.
    """
    raise NotImplementedError


def missing_class() -> str:
    """There are classes 0, 1 and 2, but one member's sample had no row of class 1. Its
    `predict_proba` gives (0.3, 0.7). What does that member believe?

    A. Class 2 has probability 0.7, and class 1 has none.
    B. Class 1 has probability 0.7, and class 2 has none.
    C. Classes 1 and 2 have probability 0.35 each.
    D. Class 2 has probability 0.7, and class 0 has none.
    """
    raise NotImplementedError


def fewer_candidates() -> str:
    """Why does a random forest often hide the best feature from a split?

    A. A split that is chosen among fewer features has a lower Gini cost on average.
    B. Weak features are thereby found, and can be dropped from the later trees.
    C. Trees that cannot all start on the same feature tend to make different mistakes.
    D. No feature can then be used twice on a path, which keeps the trees shallow.
    """
    raise NotImplementedError


def fresh_subsets() -> str:
    """With 512 features, tree P draws 22 candidates at every split. Tree Q draws 22 once, and keeps
    them. Each tree makes 100 splits. Which statement is true?

    A. Both can use at most 22 features, but P's are the better ones.
    B. P can use up to 100 different features, and Q at most 22.
    C. P compares more features at each split than Q does.
    D. P is sure to use the strongest feature, and Q is sure to miss it.
    """
    raise NotImplementedError


def better_than_chance() -> str:
    """There are ten classes, and a new member has a weighted error of 70%. What does SAMME do?

    A. It stops, since the member is wrong more often than it is right.
    B. It keeps the member with a negative alpha, which reverses its votes.
    C. It keeps the member, but leaves the weights of the rows as they were.
    D. It keeps the member with a positive alpha, since guessing errs on 90%.
    """
    raise NotImplementedError


def wrong_labels() -> str:
    """A few training images have the wrong label, and shallow trees keep predicting their real
    class. What becomes of those images in boosting?

    A. Their weights grow, so later members spend effort on fitting the wrong labels.
    B. Their weights shrink, since the members agree that the labels are wrong.
    C. Their weights stay near 1/n, since the weights are rescaled in every round.
    D. Their weights grow when boosting by weights, but not when boosting by resampling.
    """
    raise NotImplementedError


def in_parallel() -> str:
    """You have 50 computers, and want an ensemble of 50 members. Which kinds let you fit all the
    members at the same time?

    A. Bagging and boosting by resampling, since both fit each member on a sample.
    B. Bagging alone, since a forest's tree avoids the features of the earlier trees.
    C. Bagging and random forests, since no member needs the results of another.
    D. Bagging, forests and boosting, since members meet only in the final vote.
    """
    raise NotImplementedError


def leaky_stack() -> str:
    """A deep tree gets 100% of its training rows right and 50% of new ones. Logistic regression
    gets 80% and 77%. The combiner is fitted on their outputs for their own training rows. What
    should you expect?

    A. It leans on logistic regression, and does about as well on new rows as that does.
    B. It weighs the two equally, and does about as well on new rows as their average.
    C. It leans on the tree, and does better on new rows than either of the two.
    D. It leans on the tree, and does worse on new rows than logistic regression alone.
    """
    raise NotImplementedError


def stack_or_vote() -> str:
    """A combiner is fitted correctly, on out-of-fold outputs. Must it be at least as accurate on
    new rows as a plain vote of the same members?

    A. No. Its weights are estimated from limited data, and equal weights may already be good.
    B. Yes. Equal weights are among its choices, so it can only improve on them.
    C. Yes. Out-of-fold outputs leave a linear classifier no way to overfit.
    D. No. A linear classifier is stable, so it cannot improve on any of its inputs.
    """
    raise NotImplementedError
