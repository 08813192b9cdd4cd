import torch
from torch import nn


def softmax_twice(logits, y):
    """probabilities are passed to cross-entropy. What does it do to its input first?"""
    return nn.functional.cross_entropy(logits.softmax(dim=1), y).item()


def summed_loss(logits, y):
    """the losses are added up. Should the result grow with the number of examples?"""
    return nn.functional.cross_entropy(logits, y, reduction="sum").item()


def no_softmax(logits, y):
    """the logits are treated as log probabilities. What is missing before they can be?"""
    return nn.functional.nll_loss(logits, y).item()


def softmax_then_log(logits, y):
    """the logarithm is taken of a finished softmax. What does a tiny probability round to?"""
    return -logits.softmax(dim=1)[torch.arange(len(y)), y].log().mean().item()


def capped_loss(logits, y):
    """probabilities are floored before the logarithm. With logits at hand, do you need a floor?"""
    return -logits.softmax(dim=1)[torch.arange(len(y)), y].clamp(min=1e-15).log().mean().item()
