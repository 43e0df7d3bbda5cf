"""Carrying a site's edits over to another release of the starter pack."""

from knowledge.editing.entries import Content, Edit, Entries, differences, is_word_line
from knowledge.pack import TABLES, standard_of, standards_in


def upgraded(site: Content, old: Content, new: Content) -> Content:
    """What the site changed, added or removed stays so. Everything else follows the release."""
    if site["pack"]["name"] != old["pack"]["name"]:  # a pack of the site's own
        return with_new_cues(site, new)
    own = differences(old, site)
    taken = {e.address[-1] for e in own if e.after and _is_alias(e)}
    withdrawn = {*standards_in(old)} - {*standards_in(site)}

    def is_unwanted(edit: Edit) -> bool:
        if edit.address[0] in TABLES:
            return bool(edit.after) and standard_of(new, edit.after) in withdrawn
        return _is_alias(edit) and edit.address[-1] in taken  # the site gave the word a meaning

    undone = [Edit(e.address, e.after, e.before) for e in differences(old, new) if is_unwanted(e)]
    return Entries(new).apply(undone).apply(own).content


def with_new_cues(site: Content, new: Content) -> Content:
    """The least that a release needs: its reader looks up each of its cues by name."""
    cues = new["language"]["cues"] | site["language"]["cues"]
    return site | {"language": new["language"] | site["language"] | {"cues": cues}}


def _is_alias(edit: Edit) -> bool:
    return len(edit.address) == 4 and is_word_line(edit.address[:-1])
