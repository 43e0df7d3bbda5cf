"""What a reply says of the model behind it."""

from django.utils.translation import gettext as _

from knowledge.english.naming import named
from knowledge.pack import Pack
from training.models import Run


def provenance(run: Run) -> str:
    if not run.real_rows:
        return _("模型只学过由标准生成的样例，未经现场数据验证。")
    if run.validated:
        message = _("模型学过 %(count)s 条审核过的真实标签，并已在真实标签上验证。")
    else:
        message = _("模型学过 %(count)s 条审核过的真实标签，数量还不足以验证它。")
    return message % {"count": run.real_rows}


def higher_level(pack: Pack, level: str) -> str:
    return _("经真实标签验证的模型认为等级更高：%(level)s") % {"level": named(pack, level)}
