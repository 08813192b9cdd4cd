import torch
from torch import nn


def build_head(n_features, n_classes, hidden=128, dropout=0.3):
    class Head(nn.Module):
        def __init__(self):
            super().__init__()
            self.layers = nn.ModuleList(
                [nn.Linear(n_features, hidden), nn.Linear(hidden, n_classes)]
            )

        def forward(self, x):
            units = self.layers[0](x).clamp(min=0)
            if self.training:
                units = units * (torch.rand_like(units) >= dropout) / (1 - dropout)
            return self.layers[1](units)

    return Head()


def predict_logits(model, x):
    for layer in model.modules():
        layer.training = False
    with torch.set_grad_enabled(False):
        return model.forward(x)


def validation_loss(logits, y):
    return sum(float(row.logsumexp(0) - row[c]) for row, c in zip(logits, y, strict=True)) / len(y)
