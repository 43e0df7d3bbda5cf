from django import template

from assistant.people.access import has_queue

register = template.Library()
register.filter(has_queue)
