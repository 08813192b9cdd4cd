import functools
import math

import torch

from heads import build_head, predict_logits, validation_loss
from scaling import standardise
from training import early_stopping, train_epoch


def train_committee(build, fit, seeds):
    members = torch.nn.ModuleList()
    for seed in seeds:
        with torch.random.fork_rng():
            torch.manual_seed(seed)
            members.append(build())
            fit(members[-1])
    return members


def committee_probabilities(logits):
    return (logits.log_softmax(2).logsumexp(0) - math.log(len(logits))).exp()


def run_experiment(x_train, y_train, x_validation, y_validation, x_new, n_classes, seeds):
    train, validation, new = (
        torch.as_tensor(standardise(x_train, x)).float() for x in (x_train, x_validation, x_new)
    )

    def fit(head):
        adam = torch.optim.Adam(head.parameters(), lr=1e-3, weight_decay=1e-3, foreach=True)
        epoch = functools.partial(train_epoch, head, adam, train, torch.tensor(y_train), 128)
        truth = torch.tensor(y_validation)
        early_stopping(
            head, epoch, lambda: validation_loss(predict_logits(head, validation), truth), 8, 60
        )

    build = functools.partial(build_head, train.shape[1], n_classes)
    return torch.stack([predict_logits(head, new) for head in train_committee(build, fit, seeds)])
