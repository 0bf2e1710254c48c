"""What OpenAI's two dialects have in common."""

from functools import cached_property
from typing import ClassVar

from blockproof.providers.shared import openai_errors
from blockproof.reference.dialect import Dialect
from blockproof.reference.hosting import models_on
from blockproof.reference.http import HttpRequest, bearer


class OpenAIDialect(Dialect):
    vendor = "OpenAI"
    default_host = "openai"
    features = frozenset(
        {"reasoning-usage", "strict-tools", "parallel-flag", "tool-choice-none"}
        | {"many-hosts", "store", "media-url"}
    )
    reply_headers = {"x-request-id": "req_{id}"}
    authenticate = staticmethod(bearer)
    write_error = staticmethod(openai_errors.write_error)
    read_error = staticmethod(openai_errors.read_error)
    endpoint: ClassVar[str]
    unserved: ClassVar[str]
    """The trait of the models that only the other API serves."""

    @cached_property
    def current_models(self) -> list[str]:
        models, left_out = models_on(self.host, self.service), (self.unserved, "restricted")
        return [id for id in models if self.spec(id).traits.isdisjoint(left_out)]

    def recognises(self, http: HttpRequest) -> bool:
        return http.method == "POST" and http.path.endswith(self.endpoint)

    def path(self, model: str, stream: bool) -> str:
        return f"/v1{self.endpoint}"
