"""Part 2: one head, which is a small classifier on top of fixed features.

There are N >= 1 examples, D >= 1 features and C >= 2 classes. Logits are a network's raw scores,
before any softmax. Inputs are CPU tensors: float32 for features and logits, int64 for classes.
Leave those tensors unchanged. You need not validate input.
"""

import torch
from torch import nn


def build_head(
    n_features: int, n_classes: int, hidden: int = 128, dropout: float = 0.3
) -> nn.Module:
    """Make a new, untrained head: a linear layer, ReLU, dropout, and a second linear layer.

    Both layers are `nn.Linear`, with a bias and with the initial values that torch gives them.
    They are trainable, and the head has no other parameters. Do not seed anything here: the caller
    decides the weights by seeding torch's global generator.

    Parameters
    ----------
    n_features, n_classes : int
    hidden : int
        The number of units between the two layers.
    dropout : float, 0 <= dropout < 1
        The chance that a hidden unit is dropped in training mode, as in `nn.Dropout`. In eval mode
        nothing is dropped.

    Returns
    -------
    nn.Module
        It maps (N, n_features) to (N, n_classes) logits. It may be an `nn.Sequential` or a class
        of your own.

    Examples
    --------
    >>> build_head(512, 10)(torch.zeros(3, 512)).shape
    torch.Size([3, 10])
    """
    raise NotImplementedError


def predict_logits(model: nn.Module, x: torch.Tensor) -> torch.Tensor:
    """Run a model on `x` in eval mode, without recording gradients.

    The model may arrive with any of its layers in either mode, and may be left in either. Its
    weights and its batch-norm statistics must not move, and it must still be trainable afterwards:
    switch gradients off for this call only.

    Parameters
    ----------
    model : nn.Module
        Any network from (N, D) features to (N, C) logits, not only a head.
    x : (N, D) tensor

    Returns
    -------
    (N, C) tensor
        The model's output as it is, also when N is 1.

    Examples
    --------
    >>> predict_logits(nn.Dropout(0.5), torch.tensor([[1.0, 2.0]]))
    tensor([[1., 2.]])
    """
    raise NotImplementedError


def validation_loss(logits: torch.Tensor, y: torch.Tensor) -> float:
    """Give the log loss: the mean over examples of -ln(softmax probability of the true class).

    Logits may be as large as 1,000 in either direction. The loss is then still finite, and it is
    not capped. You may use any function of torch.

    Parameters
    ----------
    logits : (N, C) tensor
    y : (N,) tensor of classes in 0..C-1

    Returns
    -------
    float

    Examples
    --------
    >>> round(validation_loss(torch.tensor([[3.0, 3.0]]), torch.tensor([1])), 4)
    0.6931
    """
    raise NotImplementedError
