"""Turning images into 512 features with a frozen ResNet-18."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import safetensors.torch
import torch
from torchvision.models import ResNet18_Weights, resnet18

from ensemble_kit.errors import LabError
from ensemble_lab.lecture.settings import ENCODER

URL = (
    f"https://huggingface.co/{ENCODER.weights_repository}"
    f"/resolve/{ENCODER.weights_revision}/model.safetensors"
)


def load_encoder(weights: Path) -> torch.nn.Module:
    content = weights.read_bytes()
    if hashlib.sha256(content).hexdigest() != ENCODER.weights_sha256:
        raise LabError(f"{weights} is not the lecture's ResNet-18. Replace it with {URL}")
    model: torch.nn.Module = resnet18()
    model.load_state_dict(safetensors.torch.load(content))
    model.fc = torch.nn.Identity()
    return model.eval()


def encode_batches(model: torch.nn.Module, pixels: np.ndarray) -> Iterator[np.ndarray]:
    preset = ResNet18_Weights.IMAGENET1K_V1.transforms()
    for batch in torch.from_numpy(pixels).split(ENCODER.batch):  # type: ignore[no-untyped-call]
        with torch.inference_mode():
            # A contiguous batch takes other kernels, whose rounding changes a few trees.
            features = model(preset(batch.permute(0, 3, 1, 2)))
        yield features.numpy()
