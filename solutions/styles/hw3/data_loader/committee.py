import random

import numpy as np
import torch

import heads
import scaling
import training

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def seed_everything(seed):
    random.seed(seed)
    np.random.seed(seed)
    torch.manual_seed(seed)
    torch.cuda.manual_seed_all(seed)


def train_committee(build, fit, seeds):
    members = []
    for seed in seeds:
        seed_everything(seed)
        members.append(build())
    for seed, member in zip(seeds, members, strict=True):
        seed_everything(seed + 1)
        fit(member)
    return members


def committee_probabilities(logits):
    return sum(torch.softmax(member, dim=-1) for member in logits) / len(logits)


def run_experiment(x_train, y_train, x_validation, y_validation, x_new, n_classes, seeds):
    def prepared(x):
        return torch.from_numpy(scaling.standardise(x_train, x)).float()

    train, validation = prepared(x_train), prepared(x_validation)

    def fit(head):
        optimiser = torch.optim.Adam(head.parameters(), weight_decay=0.001)

        def run_epoch():
            training.train_epoch(head, optimiser, train, torch.from_numpy(y_train), 128)

        def measure():
            logits = heads.predict_logits(head, validation)
            return heads.validation_loss(logits, torch.from_numpy(y_validation))

        training.early_stopping(head, run_epoch, measure, 8, 60)

    members = train_committee(lambda: heads.build_head(x_train.shape[1], n_classes), fit, seeds)
    return torch.stack([heads.predict_logits(head, prepared(x_new)) for head in members])
