"""A pack's `extraction.yaml`, compiled."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import yaml

from knowledge.pack import STARTER, Pack
from knowledge.words.lexicon import listed


class Field(NamedTuple):
    name: str
    heading: re.Pattern[str]  # a table's cell that holds only the label, and perhaps a unit
    phrases: list[re.Pattern[str]]
    owners: list[str]  # kinds; a field that has none is itself a name


class Wording:
    def __init__(self, content: Mapping[str, Any]) -> None:
        self.cues = {name: re.compile(cue) for name, cue in content["cues"].items()}
        self.measured = frozenset(listed(content["measured"]))
        self.not_parts = frozenset(listed(content["not_parts"]))
        self.fields = [self._field(name, **field) for name, field in content["fields"].items()]

    def _field(self, name: str, label: str, value: str, **rest: list[str]) -> Field:
        joiner = self.cues["joiner"].pattern
        phrases = [f"(?:{label})(?>{joiner})({value})", *rest.get("phrases", [])]
        heading = re.compile(f"(?:{label}){joiner}")
        return Field(name, heading, [re.compile(phrase) for phrase in phrases], rest.get("of", []))


@lru_cache(maxsize=2)
def wording_of(pack: Pack) -> Wording:
    """A pack that does not say how its reports are worded borrows the starter's."""
    own = pack.content.get("extraction")
    return Wording(own or yaml.safe_load((STARTER / "extraction.yaml").read_bytes()))
