"""Parsed sentences from elsewhere: a CoNLL-U treebank, or one of HanLP's pretrained models."""

from collections.abc import Iterable, Sequence

import conllu

from classifiers.base import ModelError
from classifiers.extraction.annotations import Annotated, Span, Word


def placed(text: str, words: Iterable[tuple[str, str, int, str]]) -> Annotated:
    """Finds each word in the text. A word is its spelling, tag, head and label."""
    found, end = [], 0
    for spelling, tag, head, label in words:
        start = text.index(spelling, end)
        end = start + len(spelling)
        found.append(Word(Span(start, end, tag), head, label))
    return Annotated(text, words=found)


def read_conllu(content: str) -> list[Annotated]:
    try:
        return [_sentence(sentence) for sentence in conllu.parse(content)]
    except (conllu.exceptions.ParseException, KeyError, ValueError) as error:
        raise ModelError(f"This is not a CoNLL-U treebank with trees: {error}") from error


def _sentence(sentence: conllu.TokenList) -> Annotated:
    tokens = [token for token in sentence if isinstance(token["id"], int)]
    if not all(token["head"] in range(len(tokens) + 1) for token in tokens):
        raise ValueError(f"a word has no head in {' '.join(token['form'] for token in tokens)}")
    gaps = ("" if (token.get("misc") or {}).get("SpaceAfter") == "No" else " " for token in tokens)
    text = "".join(token["form"] + gap for token, gap in zip(tokens, gaps, strict=True)).rstrip()
    return placed(text, ((t["form"], t["upos"], t["head"], t["deprel"]) for t in tokens))


class Hanlp:
    """A multi-task model of HanLP's, by name or folder. Its licence is non-commercial."""

    def __init__(self, name: str) -> None:
        try:
            import hanlp
        except ImportError as error:
            raise ModelError("XUNJIAN_HANLP needs `pip install 'xunjian[hanlp]'`.") from error
        self._model = hanlp.load(name)

    def parse(self, sentences: Sequence[str]) -> list[Annotated]:
        found = self._model(list(sentences), tasks=["tok/fine", "pos/ctb", "dep"])
        rows = zip(sentences, found["tok/fine"], found["pos/ctb"], found["dep"], strict=True)
        return [
            placed(text, zip(words, tags, *zip(*arcs, strict=True), strict=True))
            for text, words, tags, arcs in rows
        ]
