"""Refusals, which have one shape on every interface."""

import re
from typing import TypedDict

from django.utils.translation import gettext as _

MOST_CHARACTERS = 2000
CLIENT_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class Problem(TypedDict):
    code: str
    message: str


class Error(TypedDict):
    error: Problem


class Refusal(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.body = Error(error=Problem(code=code, message=message))

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        return Refusal, (self.code, str(self))


def broken_json() -> Refusal:
    return Refusal("invalid_json", _("消息不是有效的 JSON 对象。"))


def too_many_logins() -> Refusal:
    return Refusal("locked_out", _("登录失败次数过多，请 10 分钟后再试。"))


def checked_client_id(client_id: object) -> str:
    if not isinstance(client_id, str) or not CLIENT_ID.fullmatch(client_id):
        raise Refusal("invalid_client_id", _("client_id 须为 1 至 64 个字母、数字或 _ . : -。"))
    return client_id


def checked_text(text: object) -> str:
    """A message as it is stored and assessed."""
    if text is not None and not isinstance(text, str):
        raise Refusal("invalid_text", _("text 必须是字符串。"))
    text = (text or "").strip()
    if len(text) > MOST_CHARACTERS:
        message = _("内容有 %(length)s 字，最多 %(most)s 字，请分开发送。")
        raise Refusal("text_too_long", message % {"length": len(text), "most": MOST_CHARACTERS})
    if UNSTORABLE.search(text):
        raise Refusal("invalid_text", _("内容含有无法识别的字符，请使用 UTF-8 编码。"))
    if not any(char.isprintable() and not char.isspace() for char in text):
        raise Refusal("empty_text", _("内容为空，请描述缺陷或作业。"))
    return text
