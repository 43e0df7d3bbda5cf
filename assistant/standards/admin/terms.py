"""Terms and their aliases."""

import re
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from assistant.standards.admin.base import asked, page, paged, refusals_shown
from knowledge.editing import aliases, drafts
from knowledge.english.naming import named
from knowledge.words.lexicon import listed

BETWEEN_WORDS = re.compile(r"[\s,，、;；]+")


def terms(request: Any) -> HttpResponse:
    term, typed = asked(request, "term"), asked(request, "aliases")
    if request.method == "POST":
        # Only the difference from what the page showed, so that another admin's words stay.
        seen, wanted = (
            asked(request, "seen").split(),
            list(filter(None, BETWEEN_WORDS.split(typed))),
        )
        added = [word for word in wanted if word not in seen]
        with refusals_shown(request):
            if aliases.edit(
                term, added, [w for w in seen if w not in wanted], request.user.username
            ):
                messages.success(request, _("已存入草稿，发布后生效。"))
            return redirect(request.get_full_path())
    pack, draft, query = drafts.pack(), drafts.entries(), asked(request, "q")
    found = [
        name
        for name in aliases.terms(pack)
        if query.lower()
        in " ".join([name, named(pack, name), *pack.lexicon.aliases.get(name, ())]).lower()
    ]
    groups = {
        "equipment": _("设备种类"),
        "things": _("部件"),
        "symptoms": _("现象"),
        "jobs": _("作业"),
    }
    listing, items = paged(request, sorted(found, key=query.__ne__)), []
    for name in listing:
        line = aliases.line_of(pack, name)
        seen_now = " ".join(listed(draft.get(line) or ""))
        item = {"term": name, "name": named(pack, name), "group": groups[line[0]], "seen": seen_now}
        items.append(item | {"aliases": typed if name == term else seen_now})
    return page(request, "terms", _("别名"), listed=listing, items=items, query=query)
