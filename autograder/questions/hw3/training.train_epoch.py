import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_kit.compare import as_numbers, show
from ensemble_lab.course import checker
from hw3_public import TEST_SEED, close, floats

OK_FORMAT = False
name = "training.train_epoch"
cpu_seconds = 3
hints = [
    "Shuffle row numbers, not the data. The same numbers then pick a batch's features and its "
    "classes.",
    "A step has four parts: forget the old gradients, compute the loss, compute its gradients, "
    "move. Gradients add up until you clear them.",
    "A batch's loss is already a mean. What must you multiply it by before you add it to a total?",
]
expect = checker("hw3", name)


def on_lookup_table(train_epoch, x, y, table, batch_size, mode, starts):
    """Your function trains a table with one row of logits for each training row, by plain SGD.
    The table notes which rows it is asked for, and in which mode.
    """
    import torch

    class Table(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.weight = torch.nn.Parameter(torch.tensor(table) / x.max())
            self.inner = torch.nn.Identity()

        def forward(self, rows):
            epochs[-1]["batches"].append(rows.argmax(-1).reshape(-1).tolist())
            epochs[-1]["training"].append(self.training and self.inner.training)
            return rows @ self.weight

    epochs = []
    for start in starts:
        if start is not None:
            torch.manual_seed(start)
        network = Table().train(mode != "eval")
        network.inner.train(mode == "training")
        sgd = torch.optim.SGD(network.parameters(), lr=1 / float(x.max()))
        sgd.register_step_post_hook(lambda *_: epochs[-1]["steps"].append(True))
        epochs.append({"batches": [], "training": [], "steps": []})
        with torch.enable_grad():
            data = torch.from_numpy(x), torch.from_numpy(y)
            epochs[-1]["loss"] = train_epoch(network, sgd, *data, batch_size)
        epochs[-1]["moved"] = network.weight.detach() - torch.tensor(table) / x.max()
    return epochs


class Problem:
    """Row i starts with the loss `losses[i]`, and keeps it until its own batch has been stepped."""

    def __init__(self, n, n_classes, batch_size):
        index = np.arange(n)
        self.n, self.batch_size = n, batch_size
        self.y = (index + index // 5) % n_classes
        self.losses = 0.25 + 2 * (index % 2) + (index * 0.618 % 1) / 4
        is_true = np.eye(n_classes)[self.y]
        rest = (1 - is_true) * np.arange(1, n_classes + 1)
        own = np.exp(-self.losses)[:, None]
        chances = own * is_true + (1 - own) * rest / rest.sum(axis=1, keepdims=True)
        self.table = floats(np.log(chances) + 1)
        self.pull = is_true - chances

    def example(self, rule, mode="training", starts=(TEST_SEED,)):
        arrival = "training mode, but for one layer" if mode == "mixed" else f"{mode} mode"
        return Example(
            f"{self.n} rows in batches of {self.batch_size}, and a model in {arrival}",
            floats(64 * np.eye(self.n)),  # Large enough for clipped gradients to show.
            self.y,
            self.table,
            self.batch_size,
            mode,
            starts,
            probe=on_lookup_table,
            satisfies=lambda epochs: (
                rule(self, *epochs) if epochs[0]["batches"] else "the model was never run"
            ),
        )


def cuts_batches(problem, epoch):
    full, rest = divmod(problem.n, problem.batch_size)
    wanted = [problem.batch_size] * full + [rest] * (rest > 0)
    sizes = [len(batch) for batch in epoch["batches"]]
    if sizes != wanted:
        return f"the model should get batches of the sizes {show(wanted)}, but got {show(sizes)}"
    if len(set(np.concatenate(epoch["batches"]))) < problem.n:
        return "every row should be used once, but some were repeated and others left out"
    return ""


def takes_steps(problem, epoch):
    batches, moved = epoch["batches"], epoch["moved"]
    if len(epoch["steps"]) != len(batches):
        wanted = f"the optimiser should take one step for each of the {len(batches)} batches"
        return f"{wanted}, but it took {len(epoch['steps'])}"
    share = np.zeros((problem.n, 1))
    for batch in batches:
        share[batch] += 1 / len(batch)
    if close(moved, share * problem.pull):
        return ""
    if close(moved, 0 * moved):
        return "the optimiser took its steps, but there was no gradient, and no weight moved"
    if close(moved, problem.pull):
        return "each step was as many times too long as its batch has rows"
    if close(moved[batches[-1]], (share * problem.pull)[batches[-1]]):
        return "the last batch's rows moved correctly, but the rows of earlier batches did not"
    if np.mean(moved.argmax(axis=1) == problem.y) < 0.8:
        return "rows were trained towards classes that are not their own"
    return "the steps should follow the gradient of each batch's mean cross-entropy, but do not"


def sets_mode(problem, epoch):
    return "" if all(epoch["training"]) else "the model, or a layer of it, ran in eval mode"


def reports_loss(problem, epoch):
    loss, wanted = as_numbers(epoch["loss"]), problem.losses.mean()
    if loss is None or loss.ndim:
        return f"the result should be one number, but you returned {show(epoch['loss'])}"
    means = [problem.losses[batch].mean() for batch in epoch["batches"]]
    others = {
        "the mean of the batches' means": np.mean(means),
        "the last batch's loss": means[-1],
        "the sum of the batches' means": np.sum(means),
        "the sum of the batches' means over the number of rows": np.sum(means) / problem.n,
    }
    got = next((text for text, value in others.items() if close(loss, value)), show(loss))
    if close(loss, wanted):
        return ""
    return f"the mean loss per row should be {wanted:.4f}, but you returned {got}"


def shuffles(problem, *epochs):
    first, following, again, other = (epoch["batches"] for epoch in epochs)
    if first == following and np.all(np.diff(np.concatenate(first)) == 1):
        return "the rows should be shuffled, but they came in their original order"
    if first in (following, other):
        return "each call should draw a new order, but two calls used the same one"
    if sorted(map(sorted, first)) == sorted(map(sorted, following)):
        return "the batches should be made up afresh, but the same rows stayed together"
    if np.mean(abs(np.diff(np.concatenate(first))) == 1) > 0.6:
        return "the rows should be shuffled, but most of them kept their neighbours"
    if first != again:
        return "the same seed of torch's generator should give the same order, but it does not"
    return ""


def four_epochs(n, batch_size):
    """After a seed, once more, after that seed, and after another."""
    starts = TEST_SEED, None, TEST_SEED, TEST_SEED + 1
    return Problem(n, 3, batch_size).example(shuffles, starts=starts)


BATCHES = [Problem(n, 3, size).example(cuts_batches) for n, size in [(26, 8), (24, 6)]]
STEPS = [Problem(n, 4, size).example(takes_steps) for n, size in [(40, 10), (30, 12)]]
MODE = [Problem(n, 2, 4).example(sets_mode, mode) for n, mode in [(12, "eval"), (8, "training")]]
LOSS = [Problem(n, 3, size).example(reports_loss) for n, size in [(9, 4), (11, 5)]]
ORDER = [four_epochs(48, 8)]

ODD_SIZES = [(1, 2, 1), (5, 3, 100), (7, 7, 1), (33, 2, 16), (140, 12, 128), (6, 4, 6)]
ODD_BATCHES = [Problem(*sizes).example(cuts_batches) for sizes in ODD_SIZES]
ODD_STEPS = [Problem(*sizes).example(takes_steps) for sizes in ODD_SIZES]
ODD_LOSS = [Problem(*sizes).example(reports_loss) for sizes in ODD_SIZES]
ODD_MODE = [Problem(9, 3, 2).example(sets_mode, mode) for mode in ("mixed", "eval")]
ODD_ORDER = [four_epochs(61, 7), four_epochs(150, 16)]


@test_case(name="uses every row once", points=1)
def batches(training):
    expect(training.train_epoch, BATCHES)


@test_case(name="takes one step on each batch's mean loss", points=2)
def steps(training):
    expect(training.train_epoch, STEPS)


@test_case(name="trains in training mode", points=1)
def training_mode(training):
    expect(training.train_epoch, MODE)


@test_case(name="shuffles with torch's generator", points=1)
def order(training):
    expect(training.train_epoch, ORDER)


@test_case(name="returns the mean loss per row", points=1)
def mean_loss(training):
    expect(training.train_epoch, LOSS)


@test_case(name="cuts batches of any size", points=1, hidden=True)
def odd_batches(training):
    expect(training.train_epoch, ODD_BATCHES)


@test_case(name="steps correctly on batches of any size", points=2, hidden=True)
def odd_steps(training):
    expect(training.train_epoch, ODD_STEPS)


@test_case(name="puts every layer in training mode", points=1, hidden=True)
def odd_mode(training):
    expect(training.train_epoch, ODD_MODE)


@test_case(name="draws a new, repeatable order for each epoch", points=1, hidden=True)
def odd_order(training):
    expect(training.train_epoch, ODD_ORDER)


@test_case(name="weighs a short batch by its rows", points=1, hidden=True)
def odd_loss(training):
    expect(training.train_epoch, ODD_LOSS)
