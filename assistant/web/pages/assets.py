from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from assistant.people.access import reports_of
from assistant.web.pages.site import LISTED
from knowledge.assets.models import Asset
from knowledge.assets.showing import kinds_of
from knowledge.store import current_pack


@login_required
def asset_page(request: Any, id: int) -> HttpResponse:
    asset = get_object_or_404(Asset.objects.select_related("station", "bay"), pk=id)
    pack, reports = current_pack(), reports_of(request.user).filter(asset_record=asset)
    context = {
        "asset": asset,
        "attributes": asset.attributes.items(),
        "pack": pack,
        "kinds": kinds_of(pack, asset.kinds),
        "page": Paginator(reports, LISTED).get_page(request.GET.get("page")),
    }
    return render(request, "assistant/asset.html", context)
