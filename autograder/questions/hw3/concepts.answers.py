from otter.test_files import test_case

from ensemble_kit.choices import expect_choice, expect_letters
from ensemble_lab.course import reference

OK_FORMAT = False
name = "concepts.answers"
cpu_seconds = 1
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
KEY = reference("hw3")["concepts"]


@test_case(name="gives a letter for every question", points=0)
def answered(concepts):
    expect_letters(concepts, ASKED)


@test_case(name="a batch's own statistics erase its signal", points=1, hidden=True)
def own_statistics(concepts):
    why = "The batch's mean is the typical ship, so subtracting it removes what the head looks for."
    expect_choice(concepts, KEY.own_statistics, why)


@test_case(name="the heads differ only through their seeds", points=1, hidden=True)
def source_of_diversity(concepts):
    why = "All heads see all training rows, train separately and predict with dropout off."
    expect_choice(concepts, KEY.source_of_diversity, why)


@test_case(name="one seed gives one head", points=1, hidden=True)
def one_seed_five_times(concepts):
    why = (
        "The seed decides the dropout masks too, and the mean of five equal predictions is that "
        "prediction."
    )
    expect_choice(concepts, KEY.one_seed_five_times, why)


@test_case(name="log loss punishes growing confidence", points=1, hidden=True)
def rising_validation_loss(concepts):
    why = "A wrong answer costs more as it gets surer, while accuracy counts it once either way."
    expect_choice(concepts, KEY.rising_validation_loss, why)


@test_case(name="a state dict is not a snapshot", points=1, hidden=True)
def uncopied_checkpoint(concepts):
    why = "Its tensors share memory with the model, and the optimiser updates that memory in place."
    expect_choice(concepts, KEY.uncopied_checkpoint, why)


@test_case(name="no_grad is not eval mode", points=1, hidden=True)
def no_grad_alone(concepts):
    why = "Only the mode governs dropout and batch norm, whose statistics need no gradient to move."
    expect_choice(concepts, KEY.no_grad_alone, why)


@test_case(name="averaged logits give one member a veto", points=1, hidden=True)
def averaged_logits(concepts):
    why = (
        "The mean probability of the first class is 0.72. In logits, the fifth member's lead of "
        "20.7 outweighs four leads of 2.2."
    )
    expect_choice(concepts, KEY.averaged_logits, why)


@test_case(name="averaging bounds only the mean log loss", points=1, hidden=True)
def what_averaging_promises(concepts):
    why = (
        "Because -ln is convex, the loss of a mean is at most the mean of the losses. Accuracy "
        "has no such bound, and the best member can beat the average."
    )
    expect_choice(concepts, KEY.what_averaging_promises, why)


@test_case(name="validation data took part in a choice", points=1, hidden=True)
def reserved_images(concepts):
    why = "Picking the lowest of many validation losses also picks some of their luck."
    expect_choice(concepts, KEY.reserved_images, why)


@test_case(name="heads share their encoder's blind spots", points=1, hidden=True)
def shared_encoder(concepts):
    why = "Seeds vary the heads, not their input, and a frozen encoder gets no gradient."
    expect_choice(concepts, KEY.shared_encoder, why)
