"""Exports a small image captioner to linalg, with inputs and PyTorch's output.

Usage: python export.py FOLDER
"""

import pathlib
import sys

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from torch_mlir import fx

VOCABULARY = 40
WIDTH = 16
HEADS = 2
TOKENS = 7


class Captioner(nn.Module):
    """A CNN makes the first token, and a causal transformer block the rest."""

    def __init__(self) -> None:
        super().__init__()
        self.look = nn.Sequential(
            nn.Conv2d(3, 8, 3, padding=1),
            nn.BatchNorm2d(8),
            nn.ReLU(),
            nn.MaxPool2d(2),
            nn.Conv2d(8, WIDTH, 3, stride=2),
            nn.AdaptiveAvgPool2d(1),
            nn.Flatten(),
        )
        self.embed = nn.Embedding(VOCABULARY, WIDTH)
        self.norm = nn.LayerNorm(WIDTH)
        self.query_key_value = nn.Linear(WIDTH, 3 * WIDTH)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(WIDTH),
            nn.Linear(WIDTH, 2 * WIDTH),
            nn.GELU(),
            nn.Linear(2 * WIDTH, WIDTH),
        )
        self.predict = nn.Linear(WIDTH, VOCABULARY)

    def forward(self, images: torch.Tensor, tokens: torch.Tensor) -> torch.Tensor:
        x = torch.cat([self.look(images)[:, None], self.embed(tokens)], dim=1)
        query, key, value = (
            part.unflatten(-1, (HEADS, -1)).transpose(1, 2)
            for part in self.query_key_value(self.norm(x)).chunk(3, dim=-1)
        )
        heads = functional.scaled_dot_product_attention(
            query, key, value, is_causal=True
        )
        x = x + heads.transpose(1, 2).flatten(2)
        return self.predict(x + self.feed_forward(x)).softmax(dim=-1)


def export(folder: pathlib.Path) -> None:
    torch.manual_seed(0)
    model = Captioner()
    inputs = (torch.randn(2, 3, 12, 12), torch.randint(VOCABULARY, (2, TOKENS)))
    model(*inputs)  # Gives the batch norm running statistics.
    model.eval()
    linalg = fx.export_and_import(model, *inputs, output_type="linalg-on-tensors")
    (folder / "captioner.mlir").write_text(str(linalg))
    np.save(folder / "images.npy", inputs[0].numpy())
    np.save(folder / "tokens.npy", inputs[1].numpy())
    np.save(folder / "expected.npy", model(*inputs).detach().numpy())


if __name__ == "__main__":
    export(pathlib.Path(sys.argv[1]))
