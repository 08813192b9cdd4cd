import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_lab.course import checker
from hw2_hidden import images, seeded

OK_FORMAT = False
name = "forest.gini"
cpu_seconds = 1
hints = [
    "Count the rows of each class, and turn the counts into shares before you square them.",
    "It is the chance that two rows, drawn with replacement, are of different classes.",
]
expect = checker("hw2", name)

PUBLIC = [
    Example("two even classes", np.array([0, 1, 1, 0]), returns=0.5),
    Example("one class", np.array([3, 3, 3]), returns=0.0),
    Example("three uneven classes", np.array([5, 0, 5, 2]), returns=0.625),
    Example("two uneven classes", np.array([1, 1, 0, 1]), returns=0.375),
    Example("no rows", np.array([], dtype=np.int64), returns=0.0),
]
HIDDEN = [
    *(
        Example(f"{n} rows of up to {c} classes", seeded(name).integers(c, size=n))
        for n, c in [(1, 5), (0, 2), (7, 2), (9, 40), (700, 2), (30, 300)]
    ),
    Example("all classes different", np.arange(12)),
    Example("100 images", images(name, 100, 1)[1]),
]


@test_case(name="measures impurity", points=1)
def by_hand(forest):
    expect(forest.gini, PUBLIC)


@test_case(name="does so for any classes", points=1, hidden=True)
def any_classes(forest):
    expect(forest.gini, HIDDEN)
