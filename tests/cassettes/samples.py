"""Interactions for the cassette tests. All are scripted, and every key is made up."""

from blockproof.cassettes.model import Interaction
from blockproof.reference.http import HttpRequest, HttpResponse

URL = "https://llm.invalid/v1/messages"
KEY = "q7MARKERw2Zr9Lp4Vn8Kd3Hs6Tb1Yc5G"


def interaction(
    *, url=URL, headers=None, body=b"{}", status=200, reply_headers=None, reply=b'{"ok":true}'
):
    return Interaction(
        HttpRequest("POST", url, headers or {}, body),
        HttpResponse(status, reply_headers or {}, reply),
    )
