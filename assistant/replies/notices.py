"""What users are told when a model is not ready."""

from training.models import Run, Task
from training.versions import newest_run


def current() -> list[str]:
    return list(dict.fromkeys(filter(None, map(about, Task))))


def about(task: Task) -> str:
    run = newest_run(task)
    if run and run.status == Run.Status.RUNNING:
        return f"{task.label}模型正在后台训练（{run.percent}%），按标准定级不受影响。"
    if run and newest_run(task, status=Run.Status.DONE):
        return ""
    if run is None and Run.objects.filter(status=Run.Status.RUNNING).exists():
        return f"{task.label}模型正在排队等候训练。"
    if run is None:
        return "等级模型尚未训练：`xunjian serve` 会在后台训练，也可运行 `xunjian train`。"
    if run.status == Run.Status.NO_ENCODER:
        return (
            f"缺少预训练模型 {run.encoder}，等级模型未启用，按标准定级不受影响。"
            "请在能访问 huggingface.co 的机器上下载其中一个，把文件夹拷到本机，"
            "将 XUNJIAN_ENCODER 设为该文件夹，再运行 `xunjian train`。"
        )
    return f"{task.label}模型没有训练完，请管理员运行 `xunjian train`。"


def damaged(task: Task) -> str:
    return f"{task.label}模型的文件已损坏，请管理员运行 `xunjian train --again`。"
