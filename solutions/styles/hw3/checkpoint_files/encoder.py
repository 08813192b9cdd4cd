import copy

import numpy as np
import torch
from torch import nn


def freeze_encoder(resnet):
    encoder = copy.deepcopy(resnet)
    encoder.fc = nn.Sequential()
    return encoder.eval().requires_grad_(False)


def encode_images(encoder, transform, pixels, batch_size):
    from torchvision.transforms.functional import pil_to_tensor, to_pil_image

    features = []
    for start in range(0, len(pixels), batch_size):
        images = [pil_to_tensor(to_pil_image(each)) for each in pixels[start : start + batch_size]]
        features.append(encoder(torch.cat([transform(image[None]) for image in images])).numpy())
    return np.concatenate(features)
