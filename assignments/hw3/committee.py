"""Part 4: a committee of heads that differ only in their seeds.

There are M >= 1 members, N >= 1 examples, D >= 1 features and C >= 2 classes. The member axis comes
first. Leave every input array and tensor unchanged. You need not validate input. Import what you
need from your other modules.
"""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import nn


def train_committee(
    build: Callable[[], nn.Module], fit: Callable[[nn.Module], object], seeds: Sequence[int]
) -> list[nn.Module]:
    """Build and train one member for each seed.

    `build` draws the initial weights, and `fit` the batch orders and dropout masks, all from
    torch's global generator. A member's own seed must decide all of those draws: equal seeds give
    equal members and different seeds give different draws, wherever a seed stands in the list and
    whatever was drawn before.

    Parameters
    ----------
    build : function of no arguments
        Gives a new, untrained model. Call it once for each member.
    fit : function of a model
        Trains that model in place. Call it once for each member, and ignore what it returns.
    seeds : M integers >= 0
        They may be unsorted or repeated.

    Returns
    -------
    list of M trained models, in the order of `seeds`

    Examples
    --------
    >>> a, b, c = train_committee(lambda: nn.Linear(4, 2), lambda model: None, [11, 22, 11])
    >>> torch.equal(a.weight, b.weight), torch.equal(a.weight, c.weight)
    (False, True)
    """
    raise NotImplementedError


def committee_probabilities(logits: torch.Tensor) -> torch.Tensor:
    """Give the committee's prediction: the equal-weight mean of its members' probabilities.

    A member's probabilities are the softmax of its logits over the classes.

    Parameters
    ----------
    logits : (M, N, C) float32 tensor
        They may be as large as 1,000 in either direction.

    Returns
    -------
    (N, C) tensor, whose rows sum to 1

    Examples
    --------
    >>> committee_probabilities(torch.tensor([[[0.0, 0.0]], [[0.0, 50.0]]]))
    tensor([[0.2500, 0.7500]])
    """
    raise NotImplementedError


def run_experiment(
    x_train: np.ndarray,
    y_train: np.ndarray,
    x_validation: np.ndarray,
    y_validation: np.ndarray,
    x_new: np.ndarray,
    n_classes: int,
    seeds: Sequence[int],
) -> torch.Tensor:
    """Train the lecture's committee on raw features, and give each head's logits for new rows.

    Put your earlier functions together, keeping all of their rules, by this recipe:

    - Standardise all three sets of features in the units of the training rows.
    - Make one head for each seed, with 128 hidden units and dropout 0.3.
    - Give each head one `torch.optim.Adam` for all of its epochs, with learning rate 0.001, weight
      decay 0.001 and otherwise default settings.
    - Train on the training rows alone, in batches of 128.
    - Stop early on the log loss of all validation rows, with patience 8 and at most 60 epochs.
    - Predict in eval mode, both for that loss and, with each head's best state, for `x_new`.

    On the lecture's features, five heads must come close to the lecture's results. The handout
    gives the band.

    Parameters
    ----------
    x_train, x_validation, x_new : float32 NumPy arrays, each with D columns
        `x_new` has N rows. The heads take float32 tensors.
    y_train, y_validation : int64 NumPy arrays of classes in 0..C-1
        Some classes may not occur.
    n_classes : int
    seeds : M integers >= 0

    Returns
    -------
    (M, N, C) tensor of logits, with the heads in the order of `seeds`

    Examples
    --------
    >>> x, y = np.array([[10.0], [12.0]], dtype=np.float32), np.array([0, 1])
    >>> run_experiment(x, y, x, y, x[[1, 1, 0]], 2, [11, 22]).argmax(dim=2)
    tensor([[1, 1, 0],
            [1, 1, 0]])
    """
    raise NotImplementedError
