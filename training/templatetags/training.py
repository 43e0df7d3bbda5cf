from django import template

register = template.Library()


@register.filter
def percent(share: float | None) -> str:
    return f"{share:.1%}" if isinstance(share, float | int) else "–"


@register.filter
def under(pairs: list[tuple[str, str]], key: str) -> str:
    return dict(pairs).get(key, key)
