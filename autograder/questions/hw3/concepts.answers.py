from otter.test_files import test_case

from ensemble_kit.checks.choices import expect_letters
from ensemble_lab.course import choice_cases

OK_FORMAT = False
name = "concepts.answers"
cpu_seconds = 0.5
hints = [
    "Most of these take five lines to try. Build the situation from a tiny model and look.",
    "For a claim about every committee, search for a counterexample with two members and two "
    "examples.",
]

ASKED = [
    "own_statistics",
    "source_of_diversity",
    "one_seed_five_times",
    "rising_validation_loss",
    "uncopied_checkpoint",
    "no_grad_alone",
    "averaged_logits",
    "what_averaging_promises",
    "reserved_images",
    "shared_encoder",
]
# For each, the name of its hidden case, and why the right answer is right.
EXPLAINED = {
    "own_statistics": (
        "a batch's own statistics erase its signal",
        "The batch's mean is the typical ship, so subtracting it removes what the head looks for.",
    ),
    "source_of_diversity": (
        "the heads differ only through their seeds",
        "All heads see all training rows, train separately and predict with dropout off.",
    ),
    "one_seed_five_times": (
        "one seed gives one head",
        "The seed decides the dropout masks too, and the mean of five equal predictions is that "
        "prediction.",
    ),
    "rising_validation_loss": (
        "log loss punishes growing confidence",
        "A wrong answer costs more as it gets surer, while accuracy counts it once either way.",
    ),
    "uncopied_checkpoint": (
        "a state dict is not a snapshot",
        "Its tensors share memory with the model, and the optimiser updates that memory in place.",
    ),
    "no_grad_alone": (
        "no_grad is not eval mode",
        "Only the mode governs dropout and batch norm, whose statistics need no gradient to move.",
    ),
    "averaged_logits": (
        "averaged logits give one member a veto",
        "The mean probability of the first class is 0.72. In logits, the fifth member's lead of "
        "20.7 outweighs four leads of 2.2.",
    ),
    "what_averaging_promises": (
        "averaging bounds only the mean log loss",
        "Because -ln is convex, the loss of a mean is at most the mean of the losses. Accuracy "
        "has no such bound, and the best member can beat the average.",
    ),
    "reserved_images": (
        "validation data took part in a choice",
        "Picking the lowest of many validation losses also picks some of their luck.",
    ),
    "shared_encoder": (
        "heads share their encoder's blind spots",
        "Seeds vary the heads, not their input, and a frozen encoder gets no gradient.",
    ),
}


@test_case(
    name="gives a letter for every question",
    points=0,
    success_message="Every question has a letter. Whether it is the right one is hidden.",
)
def answered(concepts):
    expect_letters(concepts, ASKED)


globals().update(choice_cases("hw3", "concepts", EXPLAINED))
