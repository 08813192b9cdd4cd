import numpy as np

from voting import vote_counts


def highest_class_wins(labels, n_classes, tie="lowest", rng=None):
    """a tie goes to the highest class. Which end of the tied classes does the lowest rule take?"""
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return n_classes - 1 - counts[:, ::-1].argmax(axis=1)
    if tie == "earliest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1))
    if tie == "random":
        return [rng.choice(np.flatnonzero(row)) for row in leading]
    raise ValueError(tie)


def first_seen_for_lowest(labels, n_classes, tie="lowest", rng=None):
    """the lowest rule takes the tied class that was named first. Should the members' order matter
    to it?
    """
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "earliest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1))
    if tie == "random":
        return [rng.choice(np.flatnonzero(row)) for row in leading]
    raise ValueError(tie)


def count_for_class(labels, n_classes, tie="lowest", rng=None):
    """you return the winner's number of votes. Is it the count that is wanted, or the class that
    has it?
    """
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return counts.max(axis=1)
    if tie == "earliest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1))
    if tie == "random":
        return [rng.choice(np.flatnonzero(row)) for row in leading]
    raise ValueError(tie)


def median_label(labels, n_classes, tie="lowest", rng=None):
    """you take the middle label. Does a class's number say anything about how many chose it?"""
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return np.median(labels, axis=0).astype(int)
    if tie == "earliest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1))
    if tie == "random":
        return [rng.choice(np.flatnonzero(row)) for row in leading]
    raise ValueError(tie)


def first_member_decides(labels, n_classes, tie="lowest", rng=None):
    """member 0 settles every tie. What if it voted for a class that is not among the tied ones?"""
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return counts.argmax(axis=1)
    if tie == "earliest":
        return np.where(leading.sum(axis=1) > 1, labels[0], counts.argmax(axis=1))
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1))
    if tie == "random":
        return [rng.choice(np.flatnonzero(row)) for row in leading]
    raise ValueError(tie)


def earliest_means_lowest(labels, n_classes, tie="lowest", rng=None):
    """the earliest rule takes the lowest class. Is it the classes or the members that it goes
    through in order?
    """
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return counts.argmax(axis=1)
    if tie == "earliest":
        return counts.argmax(axis=1)
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1))
    if tie == "random":
        return [rng.choice(np.flatnonzero(row)) for row in leading]
    raise ValueError(tie)


def first_to_reach_the_top(labels, n_classes, tie="lowest", rng=None):
    """the class that first reaches the top count wins. Does the rule look for a class's last vote,
    or its first?
    """
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return counts.argmax(axis=1)
    if tie == "earliest":
        running = np.eye(n_classes, dtype=int)[labels].cumsum(axis=0)
        moment = (running.max(axis=2) == counts.max(axis=1)).argmax(axis=0)
        return labels[moment, np.arange(labels.shape[1])]
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1))
    if tie == "random":
        return [rng.choice(np.flatnonzero(row)) for row in leading]
    raise ValueError(tie)


def latest_vote(labels, n_classes, tie="lowest", rng=None):
    """the last vote for a tied class wins. From which end should the members be scanned?"""
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return counts.argmax(axis=1)
    if tie == "earliest":
        return [next(v for v in votes[::-1] if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1))
    if tie == "random":
        return [rng.choice(np.flatnonzero(row)) for row in leading]
    raise ValueError(tie)


def abstains_without_majority(labels, n_classes, tie="lowest", rng=None):
    """you abstain whenever nobody has a majority. Can a class win outright with two votes out of
    five?
    """
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return counts.argmax(axis=1)
    if tie == "earliest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        return np.where(2 * counts.max(axis=1) > len(labels), counts.argmax(axis=1), -1)
    if tie == "random":
        return [rng.choice(np.flatnonzero(row)) for row in leading]
    raise ValueError(tie)


def abstains_on_any_tie(labels, n_classes, tie="lowest", rng=None):
    """you abstain when any two classes are level. Does a tie for second place matter?"""
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return counts.argmax(axis=1)
    if tie == "earliest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        level = [len(set(row[row > 0])) < np.count_nonzero(row) for row in counts]
        return np.where(level, -1, counts.argmax(axis=1))
    if tie == "random":
        return [rng.choice(np.flatnonzero(row)) for row in leading]
    raise ValueError(tie)


def two_way_ties_only(labels, n_classes, tie="lowest", rng=None):
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return counts.argmax(axis=1)
    if tie == "earliest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        return np.where(leading.sum(axis=1) == 2, -1, counts.argmax(axis=1))
    if tie == "random":
        return [rng.choice(np.flatnonzero(row)) for row in leading]
    raise ValueError(tie)


def unsigned_result(labels, n_classes, tie="lowest", rng=None):
    """the result is stored as unsigned bytes. What becomes of -1 there?"""
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return counts.argmax(axis=1)
    if tie == "earliest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1)).astype(np.uint8)
    if tie == "random":
        return [rng.choice(np.flatnonzero(row)) for row in leading]
    raise ValueError(tie)


def draws_any_class(labels, n_classes, tie="lowest", rng=None):
    """a tie is settled by drawing from all classes. Which classes are still in the running?"""
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return counts.argmax(axis=1)
    if tie == "earliest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1))
    if tie == "random":
        drawn = rng.integers(n_classes, size=len(counts))
        return np.where(leading.sum(axis=1) > 1, drawn, counts.argmax(axis=1))
    raise ValueError(tie)


def draws_a_member(labels, n_classes, tie="lowest", rng=None):
    """you copy the vote of a random member. Could that member have backed a loser?"""
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return counts.argmax(axis=1)
    if tie == "earliest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1))
    if tie == "random":
        return [rng.choice(votes) for votes in labels.T]
    raise ValueError(tie)


def one_draw_for_all(labels, n_classes, tie="lowest", rng=None):
    """one draw settles all the ties. Should two identical examples always get the same winner?"""
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return counts.argmax(axis=1)
    if tie == "earliest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1))
    if tie == "random":
        return np.where(leading, rng.random(n_classes), -1).argmax(axis=1)
    raise ValueError(tie)


def restarts_the_generator(labels, n_classes, tie="lowest", rng=None):
    """every example gets a new generator with the same seed. What will each of them draw first?"""
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return counts.argmax(axis=1)
    if tie == "earliest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1))
    if tie == "random":
        return [np.random.default_rng(0).choice(np.flatnonzero(row)) for row in leading]
    raise ValueError(tie)


def global_generator(labels, n_classes, tie="lowest", rng=None):
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return counts.argmax(axis=1)
    if tie == "earliest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1))
    if tie == "random":
        return [np.random.choice(np.flatnonzero(row)) for row in leading]
    raise ValueError(tie)


def unseeded_generator(labels, n_classes, tie="lowest", rng=None):
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return counts.argmax(axis=1)
    if tie == "earliest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1))
    if tie == "random":
        rng = np.random.default_rng()
        return [rng.choice(np.flatnonzero(row)) for row in leading]
    raise ValueError(tie)


def own_fixed_seed(labels, n_classes, tie="lowest", rng=None):
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return counts.argmax(axis=1)
    if tie == "earliest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1))
    if tie == "random":
        rng = np.random.default_rng(42)
        return [rng.choice(np.flatnonzero(row)) for row in leading]
    raise ValueError(tie)


def first_two_leaders_only(labels, n_classes, tie="lowest", rng=None):
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return counts.argmax(axis=1)
    if tie == "earliest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1))
    if tie == "random":
        return [rng.choice(np.flatnonzero(row)[:2]) for row in leading]
    raise ValueError(tie)


def coin_toss_for_each_rival(labels, n_classes, tie="lowest", rng=None):
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return counts.argmax(axis=1)
    if tie == "earliest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1))
    if tie == "random":
        winners = counts.argmax(axis=1)
        for i, c in np.argwhere(leading):
            if rng.random() < 0.5:
                winners[i] = c
        return winners
    raise ValueError(tie)


def takes_turns(labels, n_classes, tie="lowest", rng=None):
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return counts.argmax(axis=1)
    if tie == "earliest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1))
    if tie == "random":
        start = rng.integers(1000)
        return [np.flatnonzero(row)[(start + i) % row.sum()] for i, row in enumerate(leading)]
    raise ValueError(tie)


def unknown_rule_falls_back(labels, n_classes, tie="lowest", rng=None):
    """an unknown rule is treated as the lowest rule. How would a caller notice a typing error?"""
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return counts.argmax(axis=1)
    if tie == "earliest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1))
    if tie == "random":
        return [rng.choice(np.flatnonzero(row)) for row in leading]
    return counts.argmax(axis=1)


def checks_rule_only_on_ties(labels, n_classes, tie="lowest", rng=None):
    """the rule is checked only once a tie turns up. Should a wrong name pass just because the data
    had no tie?
    """
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if leading.sum() == len(counts):
        return counts.argmax(axis=1)
    if tie == "lowest":
        return counts.argmax(axis=1)
    if tie == "earliest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1))
    if tie == "random":
        return [rng.choice(np.flatnonzero(row)) for row in leading]
    raise ValueError(tie)


def wrong_exception(labels, n_classes, tie="lowest", rng=None):
    counts = np.asarray(vote_counts(labels, n_classes))
    leading = counts == counts.max(axis=1, keepdims=True)
    if tie == "lowest":
        return counts.argmax(axis=1)
    if tie == "earliest":
        return [next(v for v in votes if leading[i, v]) for i, votes in enumerate(labels.T)]
    if tie == "abstain":
        return np.where(leading.sum(axis=1) > 1, -1, counts.argmax(axis=1))
    if tie == "random":
        return [rng.choice(np.flatnonzero(row)) for row in leading]
    raise KeyError(tie)
