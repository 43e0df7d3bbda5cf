"""The inventory in the admin: its lists, and importing a file with a preview."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from unfold.admin import ModelAdmin
from unfold.decorators import action

from knowledge.assets import spelling, uploads
from knowledge.assets.describing import DERIVED, bay_key, describe
from knowledge.assets.merging import TYPED
from knowledge.assets.models import Asset, Bay, Revision, Station, Upload
from knowledge.assets.rows import read_voltage
from knowledge.assets.showing import kinds_of
from knowledge.files.tables import too_large
from knowledge.store import current_pack


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("设备台账文件"),
        max_length=255,
        help_text=_("Excel、CSV 或 Word 表格，须有“设备名称”一列。确认之前不会改动任何内容。"),
    )
    station = forms.CharField(
        label=_("站名（通常不用填）"),
        max_length=100,
        required=False,
        help_text=_("文件里没有写变电站时，设备归入这个站。"),
    )

    def clean_file(self) -> Any:
        if (file := self.cleaned_data["file"]).size > uploads.MOST_BYTES:
            raise forms.ValidationError(str(too_large(file.name, uploads.MOST_BYTES)))
        return file


class StationForm(forms.ModelForm):
    def clean_name(self) -> str:
        station, name = self.instance, self.cleaned_data["name"]
        station.key, station.voltage = spelling.station_key(name), spelling.voltage_in(name)
        others = Station.objects.exclude(pk=station.pk)
        if others.filter(key=station.key, voltage=station.voltage).exists():
            raise forms.ValidationError(_("已经有这个站了。"))
        return name


class BayForm(forms.ModelForm):
    def clean(self) -> None:
        bay, station = self.instance, self.cleaned_data.get("station", self.instance.station_id)
        bay.key = bay_key(current_pack(), self.cleaned_data.get("name", ""))
        if Bay.objects.filter(station=station, key=bay.key).exclude(pk=bay.pk).exists():
            self.add_error("name", _("这个站已经有这个间隔了。"))


class AssetForm(forms.ModelForm):
    def clean_code(self) -> str:
        key = spelling.code_key(code := self.cleaned_data["code"])
        if key and Asset.objects.filter(code_key=key).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(_("别的设备已经用了这个编码。"))
        return code

    def clean_voltage(self) -> str:
        voltage = read_voltage(typed := self.cleaned_data["voltage"])
        if typed and not voltage:
            raise forms.ValidationError(_("请写成 110kV 这样。"))
        return voltage

    def clean(self) -> None:
        bay = self.cleaned_data.get("bay")
        if bay and bay.station != self.cleaned_data.get("station"):
            self.add_error("bay", _("这个间隔不属于所选的站。"))


class InventoryAdmin(ModelAdmin):
    """Every change is described again, and takes effect in the next reply."""

    list_per_page = 50
    ordering = ("-id",)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.save()
        pack = current_pack()
        assets = [obj] if isinstance(obj, Asset) else [*obj.assets.select_related("station", "bay")]
        for asset in assets:
            describe(pack, asset)
            asset.updated_at = timezone.now()
        Asset.objects.bulk_update(assets, [*DERIVED, "updated_at"], 200)
        Revision.renew()

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.delete_queryset(request, type(obj).objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        if queryset.model is Bay:
            Asset.objects.filter(bay__in=queryset).update(updated_at=timezone.now())
        queryset.delete()
        Revision.renew()


@admin.register(Station)
class StationAdmin(InventoryAdmin):
    form = StationForm
    list_display = ("name", "asset_count")
    search_fields = ("name",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Station]:
        own = Asset.objects.filter(station=OuterRef("pk")).values("station")
        counted = Subquery(own.annotate(count=Count("id")).values("count"))
        return super().get_queryset(request).annotate(count=counted)

    @admin.display(description=pgettext_lazy("plural", "设备"))
    def asset_count(self, station: Any) -> str:
        url = reverse("admin:assets_asset_changelist", query={"station": station.pk})
        return format_html('<a class="text-primary-600" href="{}">{}</a>', url, station.count or 0)


@admin.register(Bay)
class BayAdmin(InventoryAdmin):
    form = BayForm
    list_display = ("name", "station")
    search_fields = ("name", "station__name")
    autocomplete_fields = ("station",)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["station"] if obj else []


@admin.register(Asset)
class AssetAdmin(InventoryAdmin):
    form = AssetForm
    readonly_fields = ("graded_as", "other_attributes")
    fields = ("station", "bay", *TYPED, *readonly_fields)
    list_display = ("name", "station", "bay", "graded_as", "voltage", "model", "code")
    list_select_related = ("station", "bay")
    sortable_by = ()
    search_fields = ("name",)
    search_help_text = _("站名、设备名称、型号或编码")
    autocomplete_fields = ("station", "bay")
    actions_list = ("upload",)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return queryset.filter(*map(_matching, search_term.split())), False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.preview)
        return [path("import/<int:id>/", view, name="assets_preview"), *super().get_urls()]

    @admin.display(description=_("按哪类设备定级"))
    def graded_as(self, asset: Asset) -> str:
        return kinds_of(current_pack(), asset.kinds)

    @admin.display(description=_("其他属性"))
    def other_attributes(self, asset: Asset) -> str:
        return "; ".join(f"{name}: {value}" for name, value in asset.attributes.items())

    @action(description=_("导入台账"), url_path="import", icon="upload")
    def upload(self, request: HttpRequest) -> HttpResponse:
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if form.is_valid():
            return redirect("admin:assets_preview", uploads.receive(**form.cleaned_data).pk)
        return self._page(request, "upload", _("导入台账"), form=form)

    def preview(self, request: HttpRequest, id: int) -> HttpResponse:
        upload = get_object_or_404(Upload, pk=id)
        if request.method == "POST":
            uploads.confirm(upload)
            return redirect(request.path)
        context = {"upload": upload, "plan": upload.summary, "is_lost": uploads.is_lost(upload)}
        return self._page(request, "preview", upload.name, **context)

    def _page(self, request: HttpRequest, name: str, title: Any, **context: Any) -> HttpResponse:
        context |= self.admin_site.each_context(request) | {"title": title}
        return TemplateResponse(request, f"assets/{name}.html", context)


def _matching(word: str) -> Q:
    """A code or a station is looked up by its index. Only other words are searched for."""
    coded = Q(code_key=spelling.code_key(word) or word)
    if Asset.objects.filter(coded).exists():
        return coded
    if stations := [*Station.objects.filter(key=spelling.station_key(word))]:
        return Q(station__in=stations)
    fields = ("name", "kind", "model", "maker", "code", "station__name")
    return Q(*(Q(**{f"{field}__icontains": word}) for field in fields), _connector=Q.OR)
