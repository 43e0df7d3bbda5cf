"""A pack's terms in the active language."""

from django.utils.translation import get_language

from knowledge.pack import Pack


def is_english() -> bool:
    return (get_language() or "").startswith("en")


def named(pack: Pack, term: str) -> str:
    return pack.english.name(term) if is_english() else term
