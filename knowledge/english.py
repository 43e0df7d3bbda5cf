"""A pack in English: the names of its terms, and English text glossed into its Chinese."""

from collections.abc import Mapping
from typing import Any

from classifiers.text import Normalised
from knowledge.lexicon import Lexicon


class Glossary:
    def __init__(self, content: Mapping[str, Any], lexicon: Lexicon) -> None:
        self._names: Mapping[str, str] = content.get("english_names", {})

    def name(self, term: str) -> str:
        """The English for a term or a sentence of the pack; the term itself if it has none."""
        return self._names.get(term, term)

    def gloss(self, normalised: Normalised) -> Normalised:
        return normalised
