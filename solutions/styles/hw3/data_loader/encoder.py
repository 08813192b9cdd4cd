import torch
from torch import nn


def freeze_encoder(resnet):
    encoder = nn.Sequential(*list(resnet.children())[:-1], nn.Flatten())
    for parameter in encoder.parameters():
        parameter.requires_grad = False
    encoder.eval()
    return encoder


def encode_images(encoder, transform, pixels, batch_size):
    loader = torch.utils.data.DataLoader(pixels.transpose(0, 3, 1, 2), batch_size)
    with torch.no_grad():
        return torch.vstack([encoder(transform(batch)) for batch in loader])
