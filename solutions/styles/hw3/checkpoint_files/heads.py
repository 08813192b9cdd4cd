import copy
from collections import OrderedDict

import torch
from torch import nn


def build_head(n_features, n_classes, hidden=128, dropout=0.3):
    layers = OrderedDict(hidden=nn.Linear(n_features, hidden), relu=nn.ReLU(inplace=True))
    if dropout:
        layers["dropout"] = nn.Dropout(p=dropout)
    head = nn.Sequential(layers).append(nn.Linear(hidden, n_classes))
    head.hidden.reset_parameters()
    return head


def predict_logits(model, x):
    with torch.no_grad():
        return copy.deepcopy(model).eval()(x)


def validation_loss(logits, y):
    return nn.NLLLoss()(logits.double().log_softmax(-1), y)
