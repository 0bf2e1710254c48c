"""A made-up provider, added to blockproof through its entry point."""

from acme_dialect import mapper, reader
from acme_dialect.client import AcmeClient
from blockproof.providers.shared.replies import error_fields, json_response
from blockproof.reference.dialect import Dialect
from blockproof.reference.events import Error
from blockproof.reference.rules import rules_in


class Acme(Dialect):
    name = "acme"
    vendor = "Acme"
    models = {"default": "acme-1"}
    finish_reasons = mapper.FINISH_REASONS
    rules = rules_in("acme", reader)
    client = AcmeClient
    reader = mapper.AcmeReader
    stream_writer = mapper.AcmeWriter

    def recognises(self, http):
        return http.method == "POST" and http.path.endswith("/acme/talk")

    def path(self, model, stream):
        return "/acme/talk"

    def authenticate(self, http, api_key):
        return {"authorization": f"Bearer {api_key}"}

    def read_request(self, request):
        reader.read_request(request)

    def write_body(self, choices):
        return {"say": choices[0].text, **mapper.ending(choices[0].finish, choices[0].usage)}

    def write_error(self, error):
        return json_response(error.status, {"message": error.message})

    def read_error(self, response):
        return Error(response.status, error_fields(response)["message"])


dialect = Acme()
