import torch
from torch import nn


def train_epoch(model, optimiser, x, y, batch_size):
    order = torch.rand(len(y)).argsort()
    x, y, losses = x[order], y[order], []
    for start in range(0, len(y), batch_size):
        model.train(True)
        model.zero_grad(set_to_none=False)
        logs = nn.LogSoftmax(dim=1)(model.forward(x[start : start + batch_size]))
        each = -logs.gather(1, y[start : start + batch_size, None])
        each.mean().backward()
        optimiser.step()
        losses += each.flatten().tolist()
    return sum(losses) / len(losses)


def early_stopping(model, run_epoch, measure, patience, max_epochs):
    tensors = [*model.parameters(), *model.buffers()]
    best, waited = None, 0
    for done in range(max_epochs):
        run_epoch()
        if best is None or measure() < best[0]:
            best, waited = (measure(), done + 1, [t.detach().clone() for t in tensors]), 0
        else:
            waited += 1
        if waited == patience:
            break
    for tensor, saved in zip(tensors, best[2], strict=True):
        tensor.data = saved
    return best[1]
