"""The settings that follow from a site's address."""

from typing import Any
from urllib.parse import urlsplit

YEAR = 365 * 24 * 3600


def hosts_of(url: str) -> list[str]:
    if url and (urlsplit(url).scheme not in ("http", "https") or not urlsplit(url).hostname):
        raise SystemExit("XUNJIAN_URL must be like https://xunjian.example.com.")
    return [host] if (host := urlsplit(url).hostname) else []


def settings_for(url: str) -> dict[str, Any]:
    if urlsplit(url).scheme != "https":
        return {}
    return {
        "SESSION_COOKIE_SECURE": True,
        "CSRF_COOKIE_SECURE": True,
        "LANGUAGE_COOKIE_SECURE": True,
        "SECURE_SSL_REDIRECT": True,
        "SECURE_SSL_HOST": urlsplit(url).netloc,
        "SECURE_REDIRECT_EXEMPT": ["^(healthz|readyz|metrics)$"],  # probes bypass the proxy
        "SECURE_HSTS_SECONDS": YEAR,
        "SECURE_HSTS_INCLUDE_SUBDOMAINS": True,
        "SECURE_HSTS_PRELOAD": True,
    }
