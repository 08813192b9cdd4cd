"""Part 6: what the experiment shows.

Each function asks one question. Make it return the letter of the best answer, as a string. The
public check says only whether you have given a letter; the points are hidden.
"""


def own_statistics() -> str:
    """A deployed head receives a batch of 100 images that all show ships. You standardise the batch
    with its own mean and scale. What happens?

    A. Nothing changes, since standardising only alters the units of the features.
    B. Accuracy rises, since the statistics now match the data that is being classified.
    C. Accuracy falls, since what the ships have in common is subtracted away.
    D. Accuracy holds but the log loss rises, since all logits shrink by one factor.
    """
    return "C"


def source_of_diversity() -> str:
    """The five heads have one architecture and one training set. Why do their predictions differ?

    A. Each is fitted to its own bootstrap sample of the training rows.
    B. Each has its own initial weights, batch orders and dropout masks.
    C. Each keeps its own dropout mask switched on when it predicts.
    D. Each is trained to correct the errors of the heads before it.
    """
    return "B"


def one_seed_five_times() -> str:
    """By accident you train the committee with the seeds 11, 11, 11, 11, 11, on one machine. How
    does its log loss compare with that of a single head with seed 11?

    A. It is lower, since dropout still makes the five runs differ.
    B. It is lower, since an average of five is less noisy than any one of them.
    C. It is higher, since five agreeing heads make the average overconfident.
    D. It is the same, since the five heads are copies of that one.
    """
    return "D"


def rising_validation_loss() -> str:
    """After its best epoch, a head's training loss keeps falling and its validation log loss rises,
    while its validation accuracy hardly moves. What is the likeliest reason?

    A. It grows more confident, also on the validation images that it gets wrong.
    B. It grows less confident, most of all on the training images that it gets right.
    C. It has started to memorise the validation images that it is measured on.
    D. Its loss is miscalculated, since log loss cannot rise unless accuracy falls.
    """
    return "A"


def uncopied_checkpoint() -> str:
    """At the best epoch you keep `saved = model.state_dict()`. You train eight more epochs, then
    load `saved` into the model. Which weights does the model have now?

    A. Those of the best epoch, since the dictionary was made at that time.
    B. Its initial weights, since a state dict records how the model was built.
    C. Those of the last epoch, since the saved tensors changed along with the model.
    D. A mixture, since weights are restored while biases go on changing.
    """
    return "C"


def no_grad_alone() -> str:
    """You run a network with dropout and batch norm under `torch.no_grad()`, but leave it in
    training mode. What does that do?

    A. Dropout is off and the batch-norm statistics stay fixed.
    B. Dropout is on, but the batch-norm statistics stay fixed.
    C. Dropout is off, but the batch-norm statistics move.
    D. Dropout is on and the batch-norm statistics move.
    """
    return "D"


def averaged_logits() -> str:
    """Four members give an image's first class probability 0.9, and its second 0.1. A fifth gives
    the first class one in a billion. Which class wins?

    A. The first if you average probabilities, but the second if you average logits.
    B. The second if you average probabilities, but the first if you average logits.
    C. The first either way, since four of the five members prefer it.
    D. The second either way, since the fifth member is by far the surest.
    """
    return "A"


def what_averaging_promises() -> str:
    """Which of these holds for every committee that averages probabilities, on every data set?

    A. Its accuracy is at least the mean of its members' accuracies.
    B. Its log loss is at most the mean of its members' log losses.
    C. Its log loss is at most the lowest of its members' log losses.
    D. Its accuracy is at least the lowest of its members' accuracies.
    """
    return "B"


def reserved_images() -> str:
    """No gradient was ever taken on the validation images. Why keep other images in reserve for
    the final evaluation?

    A. The validation images come from other classes than the training images.
    B. The validation images were standardised, which makes them easier than raw ones.
    C. The validation images chose each checkpoint, so their loss tends to flatter it.
    D. The validation images are too few for a log loss to be defined on them.
    """
    return "C"


def shared_encoder() -> str:
    """Suppose that the frozen encoder gives a certain dog the features of a typical bird. You grow
    the committee from 5 heads to 500. What should you expect for that image?

    A. The average turns to dog, since independent errors cancel out.
    B. The average stays with bird, since every head sees only those features.
    C. The heads split evenly, since 500 seeds cover every possible answer.
    D. The features improve, since more heads send more gradient to the encoder.
    """
    return "B"
