import numpy as np


def fit_scaler(train):
    train = train.astype(np.float32)
    scale = np.sqrt(np.mean((train - train.mean(0)) ** 2, axis=0))
    scale[scale == 0] = 1
    return train.mean(0), scale


def standardise(train, x):
    mean, scale = fit_scaler(train)
    return ((x - mean) / scale).astype(np.float32)
