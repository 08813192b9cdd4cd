import copy

import torch
from torch import nn


def train_epoch(model, optimiser, x, y, batch_size):
    rows = torch.utils.data.TensorDataset(x, y)
    criterion, total = nn.CrossEntropyLoss(), 0
    model.train()
    for inputs, targets in torch.utils.data.DataLoader(rows, batch_size, shuffle=True):
        loss = criterion(model(inputs), targets)
        loss.backward()
        optimiser.step()
        optimiser.zero_grad()
        total += loss.detach() * len(targets)
    return total / len(rows)


def early_stopping(model, run_epoch, measure, patience, max_epochs):
    history, waited = [], 0
    while len(history) < max_epochs and waited < patience:
        run_epoch()
        loss = measure()
        waited += 1
        if not history or loss < min(history):
            best, waited = copy.deepcopy(model), 0
        history.append(loss)
        print(f"epoch {len(history)}: {loss:.3f}")
    model.load_state_dict(best.state_dict())
    return history.index(min(history)) + 1
