"""Why a user's file is refused."""

from django.utils.translation import gettext as _


class TableError(ValueError):
    """A table or a document cannot be read; the message names the cause."""

    code = "invalid_table"


class NoHeader(TableError):
    """No table has the headings that were asked for."""


def unreadable(name: object, cause: object) -> TableError:
    return TableError(_("无法读取 %(name)s：%(cause)s") % {"name": name, "cause": cause})


def damaged(name: str) -> TableError:
    return unreadable(name, _("文件已损坏或不完整。请重新保存或重新下载。"))


def encrypted(name: str) -> TableError:
    return unreadable(name, _("文件已加密。请去掉密码后另存一份。"))


def too_large(name: str, most_bytes: int) -> TableError:
    message = _("%(name)s 超过了 %(most)s MB。")
    return TableError(message % {"name": name, "most": most_bytes // 2**20})


def too_large_unpacked(name: str, most_bytes: int) -> TableError:
    message = _("%(name)s 解压后超过了 %(most)s MB。请拆分成几个文件。")
    return TableError(message % {"name": name, "most": most_bytes // 2**20})
