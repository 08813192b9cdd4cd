import numpy as np
import torch
from torch import nn


def freeze_encoder(resnet):
    class Encoder(nn.Module):
        def __init__(self):
            super().__init__()
            self.steps = nn.ModuleList(part for part in resnet.children() if part is not resnet.fc)

        def forward(self, images):
            for step in self.steps:
                images = step(images)
            return images[:, :, 0, 0]

    return Encoder().requires_grad_(False).train(False)


def encode_images(encoder, transform, pixels, batch_size):
    rows = []
    for start in range(0, len(pixels), batch_size):
        batch = np.moveaxis(pixels[start : start + batch_size], 3, 1).copy()
        rows += encoder(transform(torch.from_numpy(batch))).tolist()
    return rows
