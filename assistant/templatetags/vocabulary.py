"""A pack's codes in the page's language: `{{ pack|named:report.part }}`."""

from django import template

from assistant.vocabulary import citation, level_name
from knowledge.english.naming import named

register = template.Library()
for function in named, level_name, citation:
    register.filter(function.__name__, function)
