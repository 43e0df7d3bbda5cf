from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from assistant.listing.paging import page_of
from assistant.reports.search import search
from assistant.web.pages.site import LISTED
from knowledge.assets.models import Asset
from knowledge.assets.showing import kinds_of
from knowledge.graph.sources.assets import asset_node
from knowledge.store import current_pack


@login_required
def asset_page(request: Any, id: int) -> HttpResponse:
    asset = get_object_or_404(Asset.objects.select_related("station", "bay"), pk=id)
    pack, reports = current_pack(), search(request.user, asset_record=asset.pk)
    context = {
        "asset": asset,
        "attributes": asset.attributes.items(),
        "node": asset_node(asset).key,
        "pack": pack,
        "kinds": kinds_of(pack, asset.kinds),
        "page": page_of(reports, LISTED, request.GET.get("page")),
    }
    return render(request, "assistant/asset.html", context)
