"""What users are told when a model is not ready."""

from django.db.models import Q
from django.utils.translation import gettext as _

from training.models import Run, Task
from training.versions import newest_run, serving_run


def current() -> list[str]:
    """Every reply asks, so the usual case takes one query."""
    telling = Run.objects.filter(Q(status=Run.Status.DONE) | Q(first=True, status__in=Run.OPEN))
    states = set(telling.filter(label_set__in=Task.values).values_list("label_set", "status"))
    if states == {(task, Run.Status.DONE) for task in Task.values}:
        return []
    return list(dict.fromkeys(filter(None, map(about, Task))))


def about(task: Task) -> str:
    run, serving = newest_run(task), serving_run(task)
    if serving and not (run and run.first and run.is_open):  # a retrain is no inspector's concern
        return ""
    if run and run.status == Run.Status.RUNNING:
        return _("{model}正在后台训练（{done}），按标准定级不受影响。").format(
            model=_model(task), done=f"{run.percent}%"
        )
    if run is None and Run.objects.filter(status=Run.Status.RUNNING).exists():
        return _("{model}正在排队等候训练。").format(model=_model(task))
    if run is None:
        return _("等级模型尚未训练：`xunjian serve` 会在后台训练，也可运行 `xunjian train`。")
    if run.status == Run.Status.NO_ENCODER:
        return _(
            "缺少预训练模型 {encoder}，等级模型未启用，按标准定级不受影响。"
            "请在能访问 huggingface.co 的机器上下载其中一个，把文件夹拷到本机，"
            "将 XUNJIAN_ENCODER 设为该文件夹，再运行 `xunjian train`。"
        ).format(encoder=run.encoder)
    return _("{model}没有训练完，请管理员运行 `xunjian train`。").format(model=_model(task))


def no_worker() -> str:
    return _("模型服务暂时不可用，本回复只依据标准，上报不受影响。模型的意见会在恢复后补上。")


def damaged(task: Task) -> str:
    return _("{model}的文件已损坏，请管理员运行 `xunjian train --again`。").format(
        model=_model(task)
    )


def _model(task: Task) -> str:
    return {
        Task.DEFECT_TYPE: _("缺陷类型模型"),
        Task.DEFECT_LEVEL: _("缺陷等级模型"),
        Task.JOB_LEVEL: _("作业风险模型"),
    }[task]
