"""A pack's content as small entries, such as one row or one alias, that change one by one."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from knowledge.pack import CLAUSES, TABLES
from knowledge.words.lexicon import listed

Content = dict[str, Any]
Address = tuple[str, ...]  # a file's name, then keys. The empty one is the whole pack

TERM_GROUPS = [
    ("things", "aliases"),
    ("symptoms", "aliases"),
    ("jobs", "objects"),
    ("jobs", "works"),
]
RULE_LISTS = [("language", "units"), ("facts", "derived"), ("facts", "implied"), ("pack", "review")]


class Edit(NamedTuple):
    address: Address
    before: Any  # None where there is no such entry
    after: Any


class Words(dict[str, bool]):
    """A line of words, which stays as it was written until one of them changes."""

    def __init__(self, line: str) -> None:
        super().__init__(dict.fromkeys(listed(line), True))
        self._line, self._written = line, list(self)

    def __str__(self) -> str:
        return self._line if list(self) == self._written else " ".join(self)


class Entries:
    """The content that it is made from is never changed."""

    def __init__(self, content: Mapping[str, Any]) -> None:
        self._root = _opened((), content)

    @property
    def content(self) -> Content:
        content = _closed((), self._root)
        return {name: content[name] for name in sorted(content) if name != CLAUSES or content[name]}

    def get(self, address: Address) -> Any:
        node = self._root
        for key in address:
            if not isinstance(node, dict) or key not in node:
                return None
            node = node[key]
        return _closed(address, node)

    def apply(self, edits: Iterable[Edit]) -> "Entries":
        for address, before, after in edits:
            if address:
                self._put(address, after)
            else:  # a whole pack keeps what others have changed since it was brought in
                self._root = Entries(after).apply(differences(before, self.content))._root
        return self

    def _put(self, address: Address, value: Any) -> None:
        node = self._root
        for depth, key in enumerate(address[:-1], 1):
            if key not in node and value is None:
                return
            node = node.setdefault(key, Words("") if is_word_line(address[:depth]) else {})
        if value is None:
            node.pop(address[-1], None)
        else:
            node[address[-1]] = _opened(address, value)


def differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Edit]:
    empty: Content = {table: [] for table in TABLES}
    return list(_differences((), _opened((), {**empty, **old}), _opened((), {**empty, **new})))


def is_row(address: Address) -> bool:
    return len(address) == 2 and address[0] in TABLES


def is_word_line(address: Address) -> bool:
    if len(address) == 3:
        return address[:2] in TERM_GROUPS or address[::2] == ("equipment", "aliases")
    return len(address) == 2 and address[0] == "defect_types"


def dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _is_whole(address: Address) -> bool:
    """Half of one row or fact and half of another would be something that nobody wrote."""
    return is_row(address) or (len(address) == 3 and address[:2] == ("facts", "facts"))


def _is_table(address: Address) -> bool:
    return len(address) == 1 and address[0] in TABLES


def _opened(address: Address, value: Any) -> Any:
    """With a dictionary for each thing that holds entries."""
    if _is_table(address):
        return {row["id"]: row for row in value}
    if address in RULE_LISTS:
        return {dumps(rule): True for rule in value}
    if is_word_line(address):
        return Words(value)
    if isinstance(value, dict) and not _is_whole(address):
        return {key: _opened((*address, key), inner) for key, inner in value.items()}
    return value


def _closed(address: Address, node: Any) -> Any:
    if not isinstance(node, dict) or _is_whole(address):
        return node
    if _is_table(address):
        return list(node.values())
    if address in RULE_LISTS:
        return [json.loads(rule) for rule in node]
    if isinstance(node, Words):
        return str(node)
    return {key: _closed((*address, key), inner) for key, inner in node.items()}


def _differences(address: Address, old: Any, new: Any) -> Iterator[Edit]:
    if old == new:
        return
    if old is None and isinstance(new, Words) and new:
        old = {}
    if isinstance(old, dict) and isinstance(new, dict) and not _is_whole(address):
        for key in {**old, **new}:
            yield from _differences((*address, key), old.get(key), new.get(key))
    else:
        yield Edit(address, _closed(address, old), _closed(address, new))
