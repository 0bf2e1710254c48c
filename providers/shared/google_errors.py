"""The error object of Google's APIs."""

from typing import Any

from blockproof.providers.shared.replies import error_name, json_response
from blockproof.reference.events import Error
from blockproof.reference.http import HttpResponse

_TYPES = {
    400: "INVALID_ARGUMENT",
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    409: "ABORTED",
    429: "RESOURCE_EXHAUSTED",
    499: "CANCELLED",
    500: "INTERNAL",
    503: "UNAVAILABLE",
    504: "DEADLINE_EXCEEDED",
    529: "UNAVAILABLE",
}


def error_body(error: Error) -> dict[str, Any]:
    kind = error_name(_TYPES, error.status)
    return {"error": {"code": error.status, "message": error.message, "status": kind}}


def write_error(error: Error) -> HttpResponse:
    """Where a stream was asked for, the JSON is labelled as one."""
    label = {"content-type": "text/event-stream"} if error.streamed else {}
    return json_response(error.status, error_body(error), label)
