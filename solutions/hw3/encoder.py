"""Part 5: where the features came from.

A ResNet-18 that was trained on ImageNet turned each image into 512 numbers. Here you write that
step. The checks hand you networks with made-up weights, so download nothing. Everything is on the
CPU. Leave every input array unchanged. You need not validate input.
"""

from collections.abc import Callable

import numpy as np
import torch
from torch import nn
from torchvision.models import ResNet


def freeze_encoder(resnet: ResNet) -> nn.Module:
    """Turn a ResNet-18 into a fixed map from images to the 512 inputs of its last layer, `fc`.

    Keep the weights and the batch-norm statistics that it came with. No parameter of the encoder
    may require a gradient. Called just as you return it, the encoder must leave its batch-norm
    statistics alone, and give an image the same features whatever else is in the batch.

    Parameters
    ----------
    resnet : a torchvision ResNet-18
        In either mode, and with any number of classes. You may change it or copy it.

    Returns
    -------
    nn.Module
        It maps (N, 3, H, W) float32 images to (N, 512) features, for any N >= 1 and H, W >= 32.

    Examples
    --------
    >>> from torchvision.models import resnet18
    >>> freeze_encoder(resnet18(weights=None))(torch.zeros(2, 3, 32, 32)).shape
    torch.Size([2, 512])
    """
    resnet.fc = nn.Identity()
    resnet.requires_grad_(False)
    return resnet.eval()


def encode_images(
    encoder: nn.Module,
    transform: Callable[[torch.Tensor], torch.Tensor],
    pixels: np.ndarray,
    batch_size: int,
) -> np.ndarray:
    """Compute the features of many images, a batch at a time.

    Take the images in order, `batch_size` at once; the last batch may be smaller. Each batch goes
    through `transform` and then through `encoder`. Transform no more than a batch at once: at
    ResNet's input size, the lecture's 5,000 images would fill 3 GB.

    Parameters
    ----------
    encoder : nn.Module
        Already frozen, and it must stay so. It gives F >= 1 features for each image.
    transform : function of a batch
        Like torchvision's presets, it takes a uint8 tensor of shape (images, 3, H, W) and does all
        the resizing and scaling that the encoder needs.
    pixels : (N, H, W, 3) uint8 NumPy array
        N >= 1 images, with red, green and blue along the last axis. H and W may differ.
    batch_size : int
        At least 1, and possibly more than N.

    Returns
    -------
    (N, F) array

    Examples
    --------
    >>> two_pixels = np.array([[[[1, 2, 3], [4, 5, 6]]]], dtype=np.uint8)
    >>> encode_images(nn.Flatten(), lambda batch: batch.float(), two_pixels, 32)
    array([[1., 4., 2., 5., 3., 6.]], dtype=float32)
    """
    images = torch.tensor(pixels).permute(0, 3, 1, 2)
    features = [encoder(transform(batch)) for batch in torch.split(images, batch_size)]
    return torch.cat(features).numpy()
