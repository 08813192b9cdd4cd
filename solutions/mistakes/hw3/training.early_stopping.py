def checkpoint_not_copied(model, run_epoch, measure, patience, max_epochs):
    """the saved state is not a copy, or is never loaded into the model that you were given. Do the
    tensors that you saved change as training goes on?
    """
    lowest, best = float("inf"), 0
    for epoch in range(1, max_epochs + 1):
        run_epoch()
        if (loss := measure()) < lowest:
            lowest, best = loss, epoch
            saved = dict(model.state_dict())
        elif epoch - best >= patience:
            break
    model.load_state_dict(saved)
    return best


def buffers_not_restored(model, run_epoch, measure, patience, max_epochs):
    """only the parameters are saved. Where does batch norm keep its statistics?"""
    lowest, best = float("inf"), 0
    for epoch in range(1, max_epochs + 1):
        run_epoch()
        if (loss := measure()) < lowest:
            lowest, best = loss, epoch
            saved = {key: value.clone() for key, value in model.named_parameters()}
        elif epoch - best >= patience:
            break
    model.load_state_dict(saved, strict=False)
    return best


def restores_only_on_a_stop(model, run_epoch, measure, patience, max_epochs):
    """the state is restored only when patience runs out. What if the epochs run out first?"""
    lowest, best = float("inf"), 0
    for epoch in range(1, max_epochs + 1):
        run_epoch()
        if (loss := measure()) < lowest:
            lowest, best = loss, epoch
            saved = {key: value.clone() for key, value in model.state_dict().items()}
        elif epoch - best >= patience:
            model.load_state_dict(saved)
            break
    return best


def waits_one_epoch_more(model, run_epoch, measure, patience, max_epochs):
    """you wait one epoch too long. With patience 2, after how many fruitless epochs do you stop?"""
    lowest, best = float("inf"), 0
    for epoch in range(1, max_epochs + 1):
        run_epoch()
        if (loss := measure()) < lowest:
            lowest, best = loss, epoch
            saved = {key: value.clone() for key, value in model.state_dict().items()}
        elif epoch - best > patience:
            break
    model.load_state_dict(saved)
    return best


def tie_counts_as_gain(model, run_epoch, measure, patience, max_epochs):
    """an equal loss counts as a new best. Is it strictly lower?"""
    lowest, best = float("inf"), 0
    for epoch in range(1, max_epochs + 1):
        run_epoch()
        if (loss := measure()) <= lowest:
            lowest, best = loss, epoch
            saved = {key: value.clone() for key, value in model.state_dict().items()}
        elif epoch - best >= patience:
            break
    model.load_state_dict(saved)
    return best


def counts_from_zero(model, run_epoch, measure, patience, max_epochs):
    """epochs are numbered from 0. What is the number of the first?"""
    lowest, best = float("inf"), 0
    for epoch in range(1, max_epochs + 1):
        run_epoch()
        if (loss := measure()) < lowest:
            lowest, best = loss, epoch
            saved = {key: value.clone() for key, value in model.state_dict().items()}
        elif epoch - best >= patience:
            break
    model.load_state_dict(saved)
    return best - 1


def returns_the_last_epoch(model, run_epoch, measure, patience, max_epochs):
    """you return the epoch at which you stopped. Which epoch's state does the model hold?"""
    lowest, best, epoch = float("inf"), 0, 0
    for epoch in range(1, max_epochs + 1):
        run_epoch()
        if (loss := measure()) < lowest:
            lowest, best = loss, epoch
            saved = {key: value.clone() for key, value in model.state_dict().items()}
        elif epoch - best >= patience:
            break
    model.load_state_dict(saved)
    return epoch


def patience_never_renewed(model, run_epoch, measure, patience, max_epochs):
    """fruitless epochs are counted over the whole run. What should a new best do to the count?"""
    lowest, best, waited = float("inf"), 0, 0
    for epoch in range(1, max_epochs + 1):
        run_epoch()
        if (loss := measure()) < lowest:
            lowest, best = loss, epoch
            saved = {key: value.clone() for key, value in model.state_dict().items()}
        elif (waited := waited + 1) >= patience:
            break
    model.load_state_dict(saved)
    return best


def compares_with_the_previous_epoch(model, run_epoch, measure, patience, max_epochs):
    """each loss is compared with the one before it. Is a recovery the same as a new best?"""
    lowest, best = float("inf"), 0
    for epoch in range(1, max_epochs + 1):
        run_epoch()
        if (loss := measure()) < lowest:
            lowest, best = loss, epoch
            saved = {key: value.clone() for key, value in model.state_dict().items()}
        elif epoch - best >= patience:
            break
        lowest = loss
    model.load_state_dict(saved)
    return best


def one_epoch_short(model, run_epoch, measure, patience, max_epochs):
    """the last allowed epoch never runs. Does a range include its end?"""
    lowest, best = float("inf"), 0
    for epoch in range(1, max(2, max_epochs)):
        run_epoch()
        if (loss := measure()) < lowest:
            lowest, best = loss, epoch
            saved = {key: value.clone() for key, value in model.state_dict().items()}
        elif epoch - best >= patience:
            break
    model.load_state_dict(saved)
    return best


def never_stops_early(model, run_epoch, measure, patience, max_epochs):
    """all epochs are run, whatever the losses. Where do you leave the loop?"""
    lowest, best = float("inf"), 0
    for epoch in range(1, max_epochs + 1):
        run_epoch()
        if (loss := measure()) < lowest:
            lowest, best = loss, epoch
            saved = {key: value.clone() for key, value in model.state_dict().items()}
    model.load_state_dict(saved)
    return best


def watches_the_training_loss(model, run_epoch, measure, patience, max_epochs):
    """you judge an epoch by what run_epoch returns. Can the training loss tell you when to stop?"""
    lowest, best = float("inf"), 0
    for epoch in range(1, max_epochs + 1):
        if (loss := run_epoch()) < lowest:
            lowest, best = loss, epoch
            saved = {key: value.clone() for key, value in model.state_dict().items()}
        elif epoch - best >= patience:
            break
    model.load_state_dict(saved)
    return best


def needs_a_minimum_gain(model, run_epoch, measure, patience, max_epochs):
    lowest, best = float("inf"), 0
    for epoch in range(1, max_epochs + 1):
        run_epoch()
        if (loss := measure()) < lowest - 1e-4:
            lowest, best = loss, epoch
            saved = {key: value.clone() for key, value in model.state_dict().items()}
        elif epoch - best >= patience:
            break
    model.load_state_dict(saved)
    return best


def untrained_model_competes(model, run_epoch, measure, patience, max_epochs):
    lowest, best = measure(), 0
    saved = {key: value.clone() for key, value in model.state_dict().items()}
    for epoch in range(1, max_epochs + 1):
        run_epoch()
        if (loss := measure()) < lowest:
            lowest, best = loss, epoch
            saved = {key: value.clone() for key, value in model.state_dict().items()}
        elif epoch - best >= patience:
            break
    model.load_state_dict(saved)
    return best
