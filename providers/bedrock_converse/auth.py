"""Authenticates a request: with a bearer key, or else with a signature made by botocore."""

import re
from functools import cache
from typing import Any

from blockproof.reference.errors import Unsupported
from blockproof.reference.http import HttpRequest

_AWS_HOST = re.compile(
    r"(?:.+\.)?bedrock-runtime(?:-fips)?\.(?P<region>[a-z0-9-]+)"
    r"\.(?:(?:vpce\.)?amazonaws\.com(?:\.cn)?|api\.aws)"
)


def authenticate(http: HttpRequest, api_key: str) -> dict[str, str]:
    """Only a request to Bedrock itself is signed, so no other host sees the user's AWS identity."""
    if api_key:
        return {"authorization": f"Bearer {api_key}"}
    host = _AWS_HOST.fullmatch(http.domain)
    return _sign(http, host["region"]) if host else {}


def _sign(http: HttpRequest, region: str) -> dict[str, str]:
    try:
        from botocore.auth import SigV4Auth
        from botocore.awsrequest import AWSRequest
    except ImportError:
        raise Unsupported("give a Bedrock API key, or install blockproof[aws] to sign") from None
    credentials = _session().get_credentials()
    if credentials is None:
        raise Unsupported("there is no Bedrock API key, and botocore found no AWS credentials")
    request = AWSRequest(http.method, http.url, http.headers, http.body)
    SigV4Auth(credentials.get_frozen_credentials(), "bedrock", region).add_auth(request)
    return {name.lower(): value for name, value in request.headers.items()}


@cache
def _session() -> Any:
    """One session, since it keeps and refreshes the credentials that it found."""
    from botocore.session import Session

    return Session()
