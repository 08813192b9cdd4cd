from torch import nn


def batch_norm_still_learns(resnet):
    """the encoder stays in training mode. Do batch-norm statistics need a gradient to change?"""
    resnet.fc = nn.Identity()
    return resnet.requires_grad_(False)


def only_eval_mode(resnet):
    """the parameters are left as they were. Does eval mode, or a flag on the module itself, keep
    gradients from them?
    """
    resnet.fc = nn.Identity()
    resnet.requires_grad = False
    return resnet.eval()


def keeps_the_classifier(resnet):
    """the last layer is still there. Do you want ImageNet's class scores, or what they are computed
    from?
    """
    return resnet.requires_grad_(False).eval()


def not_flattened(resnet):
    """the layers are chained without the last. Which step of the network's forward method is not a
    layer?
    """
    return nn.Sequential(*list(resnet.children())[:-1]).requires_grad_(False).eval()


def new_last_layer(resnet):
    """weights that the network did not come with shape the features. Have you put in a new layer,
    or a new network?
    """
    resnet.fc = nn.Linear(512, 512)
    return resnet.requires_grad_(False).eval()


def squeezed_features(resnet):
    class Squeeze(nn.Module):
        def forward(self, pooled):
            return pooled.squeeze()

    return nn.Sequential(*list(resnet.children())[:-1], Squeeze()).requires_grad_(False).eval()
