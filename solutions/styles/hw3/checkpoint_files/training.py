import math
import os
import tempfile

import numpy as np
import torch
from torch import nn


def train_epoch(model, optimiser, x, y, batch_size):
    order = np.random.default_rng(torch.randint(2**31, ()).item()).permutation(len(x))
    model.train()
    sizes, losses = [], []
    for rows in np.split(order, range(batch_size, len(x), batch_size)):

        def closure(rows=rows):
            optimiser.zero_grad()
            loss = nn.functional.cross_entropy(model(x[rows]), y[rows])
            loss.backward()
            return loss

        losses.append(optimiser.step(closure).item())
        sizes.append(len(rows))
    return np.average(losses, weights=sizes)


def early_stopping(model, run_epoch, measure, patience, max_epochs):
    lowest, best, epoch = math.inf, 0, 0
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "best.pt")
        while epoch < min(max_epochs, best + patience):
            epoch += 1
            run_epoch()
            if (loss := measure()) < lowest:
                lowest, best = loss, epoch
                torch.save(model.state_dict(), path)
        model.load_state_dict(torch.load(path, weights_only=True))
    return np.int64(best)
