import statistics

import numpy as np


def fit_scaler(train):
    columns = np.transpose(train).tolist()
    means = [statistics.fmean(column) for column in columns]
    variances = [
        sum((value - mean) ** 2 for value in column) / len(column)
        for mean, column in zip(means, columns, strict=True)
    ]
    return means, [variance**0.5 or 1 for variance in variances]


def standardise(train, x):
    means, scales = fit_scaler(train)
    result = np.empty(x.shape)
    for j in range(x.shape[1]):
        result[:, j] = (x[:, j] - means[j]) / scales[j]
    return result
