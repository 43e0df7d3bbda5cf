"""The content security policy, and the little that the admin and the API docs need beyond it."""

from dataclasses import replace
from typing import Any

from csp.constants import UNSAFE_EVAL, UNSAFE_INLINE
from csp.middleware import CSPMiddleware, PolicyParts
from django.http import HttpRequest

LOOSER: dict[str, Any] = {
    # Unfold's Alpine.js compiles its attributes, and both it and Swagger UI set styles inline.
    "/admin/": {"script-src": [UNSAFE_EVAL], "style-src": [UNSAFE_INLINE]},
    "/api/v1/docs/": {"style-src": [UNSAFE_INLINE]},
}


class Policy(CSPMiddleware):
    def get_policy_parts(
        self, request: HttpRequest, response: Any, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        looser = (more for prefix, more in LOOSER.items() if request.path_info.startswith(prefix))
        return parts if report_only else replace(parts, update=next(looser, None))
