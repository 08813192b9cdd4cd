import torch
import torch.nn.functional as F
from torch import nn


class Head(nn.Module):
    def __init__(self, n_features, n_classes, hidden, dropout):
        super().__init__()
        self.out = nn.Linear(hidden, n_classes)  # Drawn first, though it runs last.
        self.hidden = nn.Linear(n_features, hidden)
        self.drop = nn.Dropout(dropout)

    def forward(self, x):
        return self.out(F.relu(self.drop(self.hidden(x))))


def build_head(n_features, n_classes, hidden=128, dropout=0.3):
    return Head(n_features, n_classes, hidden, dropout)


def predict_logits(model, x):
    was_training = model.training
    model.eval()
    with torch.inference_mode():
        logits = torch.cat([model(part) for part in x.split(256)])
    model.train(was_training)
    return logits


def validation_loss(logits, y):
    return nn.CrossEntropyLoss()(logits, y).item()
