"""Running an exported network, with neither torch nor transformers."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

import joblib
import onnxruntime
from tokenizers import Tokenizer

from classifiers.base import Array
from classifiers.text import normalise

TOKENISER = "tokenizer.json"
NETWORK = "network.onnx"
MOST_THREADS = 4
LONGEST_TOKEN = 16  # characters; text past the tokens that are kept is not read

Inputs = Mapping[str, Array]


class Tokeniser:
    def __init__(self, definition: str) -> None:
        self._tokenizer = Tokenizer.from_str(definition)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()

    def __call__(self, text: str, length: int, ending: Sequence[int] = ()) -> list[int]:
        """At most `length` tokens of the text, then `ending`, between the encoder's two marks."""
        # bert-base-chinese has no capital letters, and does not fold them itself.
        *tokens, last = self.exactly(normalise(text[: length * LONGEST_TOKEN]).text)
        return [*tokens[: length - 1], *ending, last]

    def exactly(self, text: str) -> list[int]:
        return self._tokenizer.encode(text).ids

    def placed(self, text: str) -> list[tuple[int, tuple[int, int]]]:
        """Each token, with its start and end in the text."""
        encoding = self._tokenizer.encode(text)
        return list(zip(encoding.ids, encoding.offsets, strict=True))

    def save(self, folder: Path) -> None:
        self._tokenizer.save(str(folder / TOKENISER), pretty=False)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls((folder / TOKENISER).read_text(encoding="utf-8"))


class Exported:
    def __init__(self, graph: bytes) -> None:
        self._graph = graph
        settings = onnxruntime.SessionOptions()
        # By itself it counts the host's cores, not those that this process may use.
        settings.intra_op_num_threads = min(joblib.cpu_count(), MOST_THREADS)
        # Idle threads would otherwise spin, and take the processor from the rest of the reply.
        settings.add_session_config_entry("session.force_spinning_stop", "1")
        self._session = onnxruntime.InferenceSession(graph, settings, ["CPUExecutionProvider"])
        self._wanted = [argument.name for argument in self._session.get_inputs()]

    def __call__(self, inputs: Inputs) -> Sequence[Array]:
        return self._session.run(None, {name: inputs[name] for name in self._wanted})

    def save(self, folder: Path) -> None:
        (folder / NETWORK).write_bytes(self._graph)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls((folder / NETWORK).read_bytes())
