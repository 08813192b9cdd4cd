"""Part 5: what the results mean.

Each function asks one question. Make it return the letter of the best answer, as a string. The
public check says only whether you have given a letter; the points are hidden.
"""


def omitted_share() -> str:
    """For a large training set, `omission_probability` is close to 36.8%. What is that number?

    A. The share of its out-of-bag rows that a tree is expected to get wrong.
    B. The share of rows that the bootstrap sets aside for each tree before it starts to draw.
    C. The share of rows that a tree is expected to miss; each tree misses a few more or fewer.
    D. The share of rows that are expected to be missed by every tree in the forest.
    """
    return "C"


def oob_protection() -> str:
    """You pick the 20 most predictive of 5,000 features using all training labels, then try 300
    forest settings and report the best OOB score. How far can that score be trusted?

    A. It is likely too high, since both of your choices used the rows that are being scored.
    B. It is unbiased, since no tree ever voted on a row that was in its own sample.
    C. It is likely too low, since each row is scored by only about a third of the trees.
    D. It is unbiased once there are enough trees for every row to have an eligible voter.
    """
    return "A"


def frog_verdict() -> str:
    """Of 200 trees, 59 say frog, 41 bird, 21 airplane and 20 cat. The other 59 are spread over six
    classes. What does `plurality_vote` do with tie="abstain"?

    A. It abstains, since frog is level with the 59 votes for the remaining classes.
    B. It abstains, since no class is backed by more than half of the trees.
    C. It chooses frog, since frog is backed by a majority of the trees.
    D. It chooses frog, since no other single class has as many votes.
    """
    return "D"


def accuracy_and_loss() -> str:
    """The average of the five heads is less accurate than the best head (83.1% against 83.8%), yet
    its log loss is lower than that of every head. How can both be true?

    A. They can be only by rounding, since lower log loss implies more correct answers.
    B. Log loss weighs the probability of the true class, while accuracy only asks who wins.
    C. Log loss is taken over the correct answers alone, and the average has fewer of those.
    D. Averaging makes every prediction more confident, and log loss always rewards that.
    """
    return "B"


def same_top_class() -> str:
    """Two members give one image (0.9, 0.1) and (0.6, 0.4). What is their disagreement?

    A. Zero, since both rank the first class on top.
    B. Above zero, since their distributions are not the same.
    C. Below zero, since the average is less sure than the first member.
    D. Equal to the total, since neither member is certain.
    """
    return "B"


def confident_agreement() -> str:
    """All five heads call an image a bird, with a mean probability above 99.9%. Its label is dog.
    What follows?

    A. The label is wrong, since five members would hardly all err on the same image.
    B. More heads on the same features would be likely to correct the answer.
    C. The disagreement term is large here, so it would have flagged this image.
    D. Members can share a blind spot, so the image and its label both need a look.
    """
    return "D"


def identical_copies() -> str:
    """You build a committee from 101 exact copies of a model that is 70% accurate. How accurate is
    its plurality vote?

    A. Exactly 70%.
    B. A little above 70%, since the noise averages out.
    C. Nearly 100%, since most of 101 votes will be right.
    D. Below 70%, since the committee overfits.
    """
    return "A"


def kinds_of_uncertainty() -> str:
    """On one image, `within` is high and `disagreement` is almost zero. What may you conclude?

    A. The image is ambiguous in itself, so no model could ever be sure of it.
    B. The members lack knowledge, so more training images will settle it.
    C. These members hesitate alike, which suggests ambiguity but does not prove it.
    D. The members are well calibrated, so their top class can be trusted.
    """
    return "C"


def useful_member() -> str:
    """Two doctors each get 10 of 100 yes/no cases wrong, never the same one. Which third doctor
    gives the most accurate majority vote?

    A. One with 5 errors, all on cases that the first doctor also gets wrong.
    B. One with 10 errors, on just the cases that the second doctor gets wrong.
    C. One who tosses a coin, and so differs from the other two as often as not.
    D. One with 20 errors, all on cases that both of the others get right.
    """
    return "D"


def more_trees() -> str:
    """The forest's training accuracy reaches 100% at 25 trees, and its validation accuracy keeps
    rising up to 200. What do the later trees do?

    A. They grow deeper than the earlier trees, and so capture finer patterns.
    B. They add more differently fitted votes, which makes the tally less noisy.
    C. They concentrate on the images that the earlier trees got wrong.
    D. They are each more accurate than the earlier trees, having seen more rows.
    """
    return "B"
