"""Small questions to Word's XML. Names match in any namespace, as strict files use another."""

from collections.abc import Iterator
from typing import Any

Element = Any  # lxml's


def tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def attribute(element: Element, name: str) -> str | None:
    return element.get(element.tag.rpartition("}")[0] + "}" + name)


def child(element: Element | None, *path: str) -> Element | None:
    for name in path:
        if element is None:
            break
        element = next(element.iterchildren("{*}" + name), None)
    return element


def children(element: Element | None, *names: str) -> Iterator[Element]:
    """Those of the given names, also where a content control wraps them."""
    for inner in element if element is not None else ():
        if tag(inner) in names:
            yield inner
        elif tag(inner) in ("sdt", "sdtContent", "customXml") and not _is_contents(inner):
            yield from children(inner, *names)


def setting(element: Element | None, *path: str) -> str | None:
    """A property's value: empty where it is given without one, None where it is not given."""
    found = child(element, *path)
    return None if found is None else attribute(found, "val") or ""


def is_on(element: Element | None, *path: str) -> bool:
    return setting(element, *path) not in (None, "0", "false", "off")


def whole(value: str | None, default: int) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 10 else default


def _is_contents(control: Element) -> bool:
    return setting(control, "sdtPr", "docPartObj", "docPartGallery") == "Table of Contents"
