"""A pack's codes in the page's language: `{{ pack|named:report.part }}`."""

from django import template

from assistant.replies.naming import named
from assistant.vocabulary import citation, level_name

register = template.Library()
for function in named, level_name, citation:
    register.filter(function.__name__, function)
