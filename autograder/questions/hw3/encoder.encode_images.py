import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_kit.compare import difference, show
from ensemble_lab.course import checker
from hw3_hidden import seeded

OK_FORMAT = False
name = "encoder.encode_images"
cpu_seconds = 1
hints = [
    "The array has its colours last, and torch wants them right after the image axis. Reshaping "
    "keeps the numbers in their order; you need the axes to trade places.",
    "The transform does all the scaling. Hand it the bytes as they are, one batch at a time, and "
    "join the batches' features along the image axis.",
]
expect = checker("hw3", name)


def with_small_encoder(encode_images, pixels, batch_size, n_features):
    """Your function gets a transform that halves each value, and a frozen encoder whose features
    are an image's first values: the red plane row by row, then the green, then the blue.
    """
    import torch

    transformed, encoded = [], []

    def halve(batch):
        kind = str(batch.dtype) if torch.is_tensor(batch) else type(batch).__name__
        transformed.append({"kind": kind, "shape": [1, *batch.shape][-4:]})
        return torch.as_tensor(batch) / 2

    class Encoder(torch.nn.Module):
        def forward(self, batch):
            encoded.append({"images": len(batch), "training": self.training})
            return batch.flatten(1)[:, :n_features]

    answer = encode_images(Encoder().train(False), halve, pixels, batch_size)
    return {"features": answer, "transformed": transformed, "encoded": encoded}


def encoding(planes, batch_size, n_features):
    """`planes` holds each image's red, green and blue plane."""
    n, _, height, width = planes.shape

    def complaint(seen):
        if not seen["transformed"]:
            return "the transform was never called"
        for call in seen["transformed"]:
            if call["kind"] != "torch.uint8":
                return f"the transform should get a uint8 tensor, but it got {call['kind']}"
            if call["shape"][1:] != [3, height, width]:
                got = tuple(call["shape"][1:])
                return f"each image should have the shape {(3, height, width)}, not {got}"
            if call["shape"][0] > batch_size:
                return f"the transform got {call['shape'][0]} images at once, more than a batch"
        wanted = [min(batch_size, n - done) for done in range(0, n, batch_size)]
        if (sizes := [call["images"] for call in seen["encoded"]]) != wanted:
            return f"the encoder should get batches of the sizes {show(wanted)}, not {show(sizes)}"
        if any(call["training"] for call in seen["encoded"]):
            return "the encoder ran in training mode, where batch-norm statistics move"
        values = planes.reshape(n, -1)[:, :n_features] / 2
        return difference(seen["features"], values, ["image", "feature"])

    return Example(
        f"{n} x {height} x {width} x 3 pixels in batches of {batch_size}",
        np.stack([planes[:, colour] for colour in range(3)], axis=-1).astype(np.uint8),
        batch_size,
        n_features,
        probe=with_small_encoder,
        satisfies=complaint,
    )


COUNTED = [
    encoding(np.arange(120).reshape(5, 3, 2, 4), 2, 24),
    encoding(np.arange(255, 63, -1).reshape(4, 3, 4, 4), 4, 20),
]


def random_images(n, height, width, batch_size, n_features):
    planes = seeded(f"images {n}").integers(256, size=(n, 3, height, width))
    return encoding(planes, batch_size, n_features)


SHAPES = [random_images(*sizes) for sizes in [(3, 3, 3, 3, 27), (2, 5, 1, 2, 9), (6, 8, 6, 3, 99)]]
BATCHES = [
    random_images(*sizes)
    for sizes in [(1, 2, 2, 32, 12), (4, 2, 3, 1, 1), (70, 2, 2, 33, 5), (7, 4, 4, 3, 40)]
]


@test_case(name="encodes images in order, a batch at a time", points=2)
def counted(encoder):
    expect(encoder.encode_images, COUNTED)


@test_case(name="keeps rows, columns and colours apart", points=1, hidden=True)
def shapes(encoder):
    expect(encoder.encode_images, SHAPES)


@test_case(name="handles single images and uneven batches", points=1, hidden=True)
def batches(encoder):
    expect(encoder.encode_images, BATCHES)
