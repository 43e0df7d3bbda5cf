"""Finding a pretrained encoder. Importing this loads torch and transformers."""

from collections.abc import Sequence
from typing import Any

from huggingface_hub import logging as hub_logging
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from classifiers.base import EncoderMissing
from classifiers.text import is_chinese

CHINESE = ("nghuyong/ernie-3.0-medium-zh", "google-bert/bert-base-chinese")
ENGLISH = ("sentence-transformers/all-MiniLM-L6-v2",)

# Dropping the pretraining heads and upper layers is intended, and needs no report.
logging.set_verbosity_error()
hub_logging.set_verbosity_error()  # an offline site gets EncoderMissing, not each retry


def default_encoders(texts: Sequence[str]) -> Sequence[str]:
    return CHINESE if is_chinese("".join(texts)) else ENGLISH


def first_available(names: Sequence[str], most_layers: int | None) -> tuple[str, Any, Any]:
    """The name, tokenizer and encoder of the first hub name or folder that loads."""
    failure = None
    for name in names:
        try:
            config = AutoConfig.from_pretrained(name)
            if most_layers:
                config.num_hidden_layers = min(config.num_hidden_layers, most_layers)
            encoder = AutoModel.from_pretrained(name, config=config, dtype="float32")
            return name, AutoTokenizer.from_pretrained(name), encoder
        except (OSError, ValueError) as error:
            failure = error
    raise EncoderMissing(names) from failure
