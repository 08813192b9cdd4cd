import numpy as np
import torch

from heads import build_head, predict_logits, validation_loss
from scaling import fit_scaler
from training import early_stopping, train_epoch


def train_committee(build, fit, seeds):
    def member(seed):
        torch.random.manual_seed(seed)
        model = build()
        torch.random.manual_seed(seed)
        fit(model)
        return model

    return tuple(map(member, seeds))


def committee_probabilities(logits):
    values = logits.numpy().astype(float)
    weights = np.exp(values - values.max(axis=2, keepdims=True))
    return (weights / weights.sum(axis=2, keepdims=True)).mean(axis=0)


def run_experiment(x_train, y_train, x_validation, y_validation, x_new, n_classes, seeds):
    mean, scale = fit_scaler(x_train)
    x = [torch.Tensor((rows - mean) / scale) for rows in (x_train, x_validation, x_new)]
    y = [torch.LongTensor(classes) for classes in (y_train, y_validation)]

    def logits_of(seed):
        torch.manual_seed(seed)
        head = build_head(len(mean), n_classes, 128, 0.3)
        adam = torch.optim.Adam(list(head.parameters()), 0.001, weight_decay=0.001)
        early_stopping(
            head,
            lambda: train_epoch(head, adam, x[0], y[0], 128),
            lambda: validation_loss(predict_logits(head, x[1]), y[1]),
            8,
            60,
        )
        return np.array(predict_logits(head, x[2]).tolist())

    return [logits_of(seed) for seed in seeds]
