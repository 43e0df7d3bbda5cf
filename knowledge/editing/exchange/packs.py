"""Whole packs, out of a site and into its draft."""

from knowledge import store
from knowledge.editing import drafts
from knowledge.editing.entries import Edit, dumps
from knowledge.editing.exchange.files import Files, read_files, write_files
from knowledge.editing.exchange.vetting import vetted
from knowledge.models import Change


def export_pack(version: str) -> Files:
    return write_files(store.content_at(version))


def import_pack(files: Files, source: str, author: str) -> list[Change]:
    """One change, which replaces the pack in force; none if the files are that pack."""
    content, in_force = read_files(files), store.current_pack()
    if dumps(content) == dumps(in_force.content):
        return []
    vetted(content, in_force)
    whole = drafts.proposal(Edit((), in_force.content, content), author, source=source)
    return drafts.add([whole], author)
