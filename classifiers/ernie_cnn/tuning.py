"""Fine-tuning the network, and running it in torch. Importing this loads torch."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import torch
from safetensors.torch import load_model, save_model
from transformers import AutoConfig, AutoModel

from classifiers.base import Array, Labelled, Progress
from classifiers.encoders.pretrained import first_available
from classifiers.encoders.runtime import Inputs
from classifiers.ernie_cnn.network import Network
from classifiers.fitting import best_device, descend
from classifiers.model import WEIGHTS

if TYPE_CHECKING:
    from classifiers.ernie_cnn.model import ErnieCnn


class Live:
    """The network in torch, in bfloat16 wherever the hardware computes in it."""

    def __init__(self, network: Network, mixed_precision: bool) -> None:
        self.device = best_device()
        self.network = network.to(self.device).eval()
        self.on_gpu = self.device.type == "cuda"
        if self.on_gpu:
            capable = torch.cuda.is_bf16_supported(including_emulation=False)
        else:
            capable = torch.cpu.get_capabilities().get("avx512_bf16", False)
        self.mixed = mixed_precision and capable

    def forward(self, inputs: Inputs) -> list[torch.Tensor]:
        tensors = [torch.as_tensor(array, device=self.device) for array in inputs.values()]
        with torch.autocast(self.device.type, dtype=torch.bfloat16, enabled=self.mixed):
            return [output.float() for output in self.network(*tensors)]

    @torch.no_grad()
    def __call__(self, inputs: Inputs) -> Sequence[Array]:
        return [output.cpu().numpy() for output in self.forward(inputs)]

    def save(self, folder: Path) -> None:
        save_model(self.network, str(folder / WEIGHTS))
        self.network.encoder.config.save_pretrained(folder)

    @classmethod
    def load(cls, folder: Path, classes: int, options: Any) -> Self:
        encoder = AutoModel.from_config(AutoConfig.from_pretrained(folder))
        network = Network(encoder, classes, options)
        load_model(network, folder / WEIGHTS)
        return cls(network, options.mixed_precision)


def tune(model: "ErnieCnn", train: Labelled, held_out: Labelled, progress: Progress) -> Live:
    """Gives the model its encoder's name and tokeniser, and returns the trained network."""
    options = model.options
    torch.manual_seed(options.seed)
    shallow = best_device().type == "cpu" and len(train) >= options.shallow_from
    model.encoder_name, model.tokeniser, encoder, _ = first_available(
        model.encoders, train.texts, options.layers or (options.cpu_layers if shallow else None)
    )
    encoder.get_input_embeddings().requires_grad_(False)
    live = Live(Network(encoder, len(model.labels), options), options.mixed_precision)
    new = [w for name, w in live.network.named_parameters() if not name.startswith("encoder.")]
    narrowness = min(768 / encoder.config.hidden_size, 2)
    groups = [
        {"params": encoder.parameters(), "lr": options.learning_rate * narrowness**2},
        {"params": new, "lr": options.head_learning_rate},
    ]
    readings = [model.read(text) for text in train.texts]
    descend(
        live.network,
        torch.optim.AdamW(groups, fused=True),
        forward=lambda rows: live.forward(model.inputs([readings[row] for row in rows]))[0],
        lengths=[len(reading.tokens) for reading in readings],
        targets=train.targets(model.labels),
        validate=lambda: model.logits_by(live, held_out.texts),
        held_out_targets=held_out.targets(model.labels),
        options=options,
        progress=progress,
    )
    return live
