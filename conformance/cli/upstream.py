"""The `--upstream` flag of the commands that talk to a real provider."""

from contextlib import suppress
from urllib.parse import urlsplit

from blockproof.conformance.cli import UsageError


def upstream_domain(upstream: str) -> str:
    """Refuses a URL with a part that would not be sent."""
    with suppress(ValueError):
        url = urlsplit(upstream)
        ignored = url.query or url.fragment or "@" in url.netloc
        if url.scheme in ("http", "https") and url.hostname and not ignored and url.port != 0:
            return url.hostname
    raise UsageError(
        "--upstream is a URL such as https://api.anthropic.com, with no query, fragment or password"
    )
