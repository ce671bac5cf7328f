"""The two networks. Both take RGB bytes shaped (batch, height, width, 3)."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F


def block(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.convolve = block(channels, channels)[:2]

    def forward(self, x: Tensor) -> Tensor:
        return F.relu(x + self.convolve(x))


class Stem(nn.Module):
    """A first layer that learns in brightness and boosted colour differences.

    A thin outline has little colour, so plain RGB learns it slowly. Export folds this away.
    """

    def __init__(self, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(outputs, 3, 3, 3) * 0.2)
        self.norm = nn.BatchNorm2d(outputs)
        opponents = torch.tensor([[0.33, 0.34, 0.33], [1.5, -1.5, 0], [0.75, 0.75, -1.5]])
        self.register_buffer("opponents", opponents)

    def forward(self, x: Tensor) -> Tensor:
        weight = (self.weight[:, :, None] * self.opponents[None, :, :, None, None]).sum(1)
        return F.relu(self.norm(F.conv2d(x, weight, stride=2, padding=1)))


class Detector(nn.Module):
    """Per 8 px cell: a centre's logit, the offset to it in cells, and its `quads.encode`."""

    def __init__(self) -> None:
        super().__init__()
        self.to8 = nn.Sequential(
            Stem(16), block(16, 24, 2), Residual(24), block(24, 48, 2), Residual(48)
        )
        self.to16 = nn.Sequential(block(48, 64, 2), Residual(64), Residual(64))
        self.to32 = nn.Sequential(block(64, 96, 2), Residual(96), block(96, 64, kernel=1))
        self.back16 = nn.Sequential(Residual(64), block(64, 48, kernel=1))
        self.head = nn.Sequential(block(48, 48), block(48, 64, kernel=1), nn.Conv2d(64, 10, 1))
        self.head[-1].weight.data *= 0.1
        self.head[-1].bias.data = torch.tensor([-3.5, 0, 0, 3.1, 0, 0, 2.6, 0, 0, 0])

    def forward(self, pixels: Tensor) -> Tensor:
        # In logarithms, exposure and colour casts only shift the input.
        at8 = self.to8(torch.log(pixels.permute(0, 3, 1, 2).float() / 110 + 0.15))
        at16 = self.to16(at8)
        at16 = self.back16(at16 + F.interpolate(self.to32(at16), scale_factor=2.0))
        return self.head(at8 + F.interpolate(at16, scale_factor=2.0))


class Classifier(nn.Module):
    """Per crop: 4x3 attribute logits, is-a-card and visible-share logits, 4x2 corner shifts."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            Stem(16),
            *(block(16, 24, 2), Residual(24)),
            *(block(24, 48, 2), Residual(48)),
            *(block(48, 64, 2), Residual(64), Residual(64)),
        )
        self.layout = nn.Sequential(block(64, 16, kernel=1), nn.Flatten())
        self.head = nn.Sequential(
            nn.Linear(16 * 35 + 64 + 3, 160), nn.BatchNorm1d(160), nn.ReLU(), nn.Linear(160, 22)
        )

    def forward(self, pixels: Tensor) -> Tensor:
        x = pixels.permute(0, 3, 1, 2).float() / 255 + 0.04
        # The card's own white: the mean of its middle, weighted towards the bright parts.
        patches = F.avg_pool2d(x, 8)[:, :, 1:-1, 1:-1]
        weights = patches.mean(1, keepdim=True) ** 4
        white = (patches * weights).sum((2, 3), keepdim=True) / weights.sum((2, 3), keepdim=True)
        features = self.features((x / white).clamp(max=1.6) - 1)
        summary = [self.layout(features), features.mean((2, 3)), white.flatten(1).log()]
        return self.head(torch.cat(summary, 1))


NETWORKS: dict[str, type[nn.Module]] = {"detector": Detector, "classifier": Classifier}
