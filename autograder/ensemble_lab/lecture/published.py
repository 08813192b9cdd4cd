"""The figures that Lecture 9 of "Learn ML by Building" reports, as it prints them.

These are values to compare with. Points on curves were read from its Figure 4.
"""

PUBLISHED = {
    "Doctors: errors of Alice, Bob and Carol": "1 1 2",
    "Doctors: majority's accuracy (%)": "100",
    "Bootstrap: voters on example 4": "4 5",
    "Omission with 12 rows (%)": "35.2",
    "Omission with 4,000 rows (%)": "36.8",
    "Worst and best tree (%)": "34.8 44.3",
    "Forest (%)": "77.8",
    "Frog: votes for frog, bird, airplane, cat": "59 41 21 20",
    "Truck: votes for automobile, truck": "133 55",
    "Validation with 1, 5, 10 trees (%)": "42.1 56.2 63.7",
    "Validation with 25, 50, 100 trees (%)": "69.5 74.3 76.4",
    "Gain from 100 to 200 trees (points)": "1.4",
    "Training with 1, 5, 10, 25 trees (%)": "78.350 96.625 99.575 100.000",
    "OOB with 25, 50, 100, 200 trees (%)": "61.575 68.350 73.275 75.800",
    "Heads: best epochs": "8 5 5 6 7",
    "Heads: accuracy (%)": "83.8 82.8 82.7 82.6 83.7",
    "Heads: log loss": "0.513 0.505 0.506 0.507 0.498",
    "Average: accuracy (%)": "83.1",
    "Average: log loss": "0.492",
    "Image 175: source image": "3038",
    "Image 175: label, hard vote, soft vote": "ship ship automobile",
    "Image 175: heads that say ship": "3",
    "Image 175: mean for automobile, ship (%)": "49.4 46.8",
    "Image 431: label; votes": "dog 5 cat",
    "Image 431: top mean (%)": "52.9",
    "Image 431: within, disagreement": "0.832 0.008",
    "Image 726: label; votes": "automobile 4 automobile 1 truck",
    "Image 726: top mean (%)": "52.0",
    "Image 726: within, disagreement": "0.868 0.106",
    "Image of largest disagreement": "726",
    "Image 70: label; votes": "dog 5 bird",
    "Image 70: a mistake above 99.9%": "True",
}

# Not in the lecture. Measured when its experiment was first repeated from its notebook's settings.
REPEATED = {
    "Validation images tied at 200 trees": "16",
    "Trees until every row has an OOB voter": "17",
    "Rows with no OOB voter at 10 trees": "38",
}

# The only differences that pass, and only with exactly these values.
EXPLAINED = {
    "Validation with 25, 50, 100 trees (%)": "69.3 74.9 76.5",
    "Gain from 100 to 200 trees (points)": "1.3",
    "OOB with 25, 50, 100, 200 trees (%)": "61.750 68.475 73.250 75.775",
}
EXPLANATION = (
    "The differences come from rounding in the features: a relative change of one in a million "
    "alters a few of the 200 trees."
)
