"""Finding a pretrained encoder. Importing this loads torch and transformers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from huggingface_hub import logging as hub_logging
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from classifiers.base import EncoderMissing
from classifiers.encoders.runtime import Tokeniser
from classifiers.text import is_chinese

CHINESE = ("nghuyong/ernie-3.0-medium-zh", "google-bert/bert-base-chinese")
ENGLISH = ("sentence-transformers/all-MiniLM-L6-v2",)

# Dropping the pretraining heads and upper layers is intended, and needs no report.
logging.set_verbosity_error()
logging.disable_progress_bar()
hub_logging.set_verbosity_error()  # an offline site gets EncoderMissing, not each retry


class Pretrained(NamedTuple):
    name: str
    tokeniser: Tokeniser
    encoder: Any
    mask_token: str | None


def first_available(
    names: Sequence[str], texts: Sequence[str], most_layers: int | None = None
) -> Pretrained:
    """The first hub name or folder that loads. With no names, the texts' language picks them."""
    names = names or (CHINESE if is_chinese(" ".join(texts)) else ENGLISH)
    failure = None
    for name in names:
        try:
            config = AutoConfig.from_pretrained(name)
            if most_layers:
                config.num_hidden_layers = min(config.num_hidden_layers, most_layers)
            encoder = AutoModel.from_pretrained(
                name, config=config, dtype="float32", attn_implementation="eager"
            )
            tokenizer = AutoTokenizer.from_pretrained(name)
            tokeniser = Tokeniser(tokenizer.backend_tokenizer.to_str())
            return Pretrained(name, tokeniser, encoder, tokenizer.mask_token)
        except (OSError, ValueError) as error:
            failure = error
    raise EncoderMissing(names) from failure
