from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    encoders: Sequence[str] = ()  # in order of preference; none means character vectors alone
    layers: int = 8  # of the encoder that are kept
    tuned: int = 0  # the top ones of those, which go on learning
    hidden: int = 160  # in each direction
    depth: int = 1
    dropout: float = 0.3
    unit_dropout: float = 0.1
    rate: float = 2e-3
    encoder_rate: float = 1e-4
    batch_size: int = 8
    epochs: int = 20
    longest: int = 200  # characters read at once
    order: str = "carreras"  # of the dependency parser
    seed: int = 0
