"""Turning a torch network into ONNX with 8-bit weights. Importing this loads torch."""

import logging
import tempfile
import warnings
from pathlib import Path
from typing import Any

import torch
from onnxruntime.quantization import quantize_dynamic

from classifiers.encoders.runtime import Exported, Inputs

logging.getLogger().addFilter(lambda record: "before quantization" not in str(record.msg))


class UpperLayers(torch.nn.Module):
    """The mean of an encoder's top quarter of layers, for tokens that are padded with -1."""

    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        layers = self.encoder(
            input_ids=tokens.clamp(min=0), attention_mask=tokens >= 0, output_hidden_states=True
        ).hidden_states
        return torch.stack(layers[-max(1, len(layers) // 4) :]).mean(dim=0)


def export(network: torch.nn.Module, sample: Inputs) -> Exported:
    """`sample` is one batch, in the order of the network's arguments. It should hold padding."""
    axes = {name: list(range(array.ndim)) for name, array in sample.items()}
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        full, small = Path(folder, "full.onnx"), Path(folder, "small.onnx")
        torch.onnx.export(
            network.cpu().eval(),
            tuple(map(torch.as_tensor, sample.values())),
            full,
            input_names=list(sample),
            dynamic_axes=axes,
            dynamo=False,  # tracing takes a fraction of the time
        )
        # Seven bits, since eight overflow on processors without VNNI.
        quantize_dynamic(full, small, ["MatMul", "Gather"], per_channel=True, reduce_range=True)
        return Exported(small.read_bytes())
