"""HTTP messages as plain data. Header names are lower case; bodies are not compressed."""

from msgspec import Struct


class HttpRequest(Struct, frozen=True):
    method: str
    url: str
    """Absolute, or only the path and query when the request came to the fake provider."""
    headers: dict[str, str] = {}
    body: bytes = b""

    @property
    def path(self) -> str:
        target = self.url.partition("?")[0].partition("#")[0]
        return target if target.startswith("/") else "/" + "".join(target.split("/", 3)[3:])

    @property
    def query(self) -> str:
        return self.url.partition("?")[2]

    @property
    def authority(self) -> str:
        """The domain with its port, if the URL has one; empty for a bare path."""
        if self.url.startswith("/"):
            return ""
        return self.url.partition("//")[2].partition("/")[0].rpartition("@")[2].lower()

    @property
    def domain(self) -> str:
        return self.authority.partition(":")[0]


class HttpResponse(Struct, frozen=True):
    status: int
    headers: dict[str, str] = {}
    body: bytes = b""

    @property
    def content_type(self) -> str:
        return self.headers.get("content-type", "").partition(";")[0].strip().lower()


def bearer(http: HttpRequest, api_key: str) -> dict[str, str]:
    """The usual way to authenticate a request."""
    return {"authorization": f"Bearer {api_key}"}
