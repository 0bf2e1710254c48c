"""Where a request goes: names of models in their other forms, the base URL, and regions."""

from blockproof.conformance.build import call, system, text, thinking
from blockproof.conformance.cases.case import Case
from blockproof.conformance.cases.common import QUESTION, ask, round_trip
from blockproof.reference.conversation import Options

# Each is a key of some host's `special_models`.
_FORMS = {
    "fine-tuned": "A fine-tuned model's name has its base model inside, between colons.",
    "opaque": "The name of a deployment or a profile does not say which model it is.",
    "prefixed": "What stands before a model's name is part of it, and the model is the same.",
    "namesake": "An open model keeps its maker's name on any host, and is not sent to its maker.",
    "suffixed": "What follows a model's name is part of it, and the model is the same.",
}
_PLACES = {"location": ("global", "eu", "europe-west4"), "region": ("eu-west-1",)}


CASES = [
    *(
        Case(
            f"names/{name}-{place}",
            "A region has a domain of its own, and not all are made the same way.",
            ask(QUESTION),
            options=Options(extra={name: place}),
            streams=False,
        )
        for name, places in _PLACES.items()
        for place in places
    ),
    *(
        Case(
            f"names/{form}",
            why,
            [*ask(system(text("rules")), text("first")), *round_trip(call("a"))],
            options=Options(max_tokens=3210),
            model=form,
            may_refuse=form == "opaque",
            streams=form != "fine-tuned",  # the others may stand in a path
        )
        for form, why in _FORMS.items()
    ),
    *(
        Case(
            f"names/{form}-reasoning",
            "A client knows what a model takes, whatever stands around its name.",
            round_trip(thinking("thought"), call("a")),
            options=Options(thinking=1024),
            model=form,
            needs=["thinking"],
            streams=False,
        )
        for form in ("prefixed", "regional", "national", "suffixed")
    ),
    *(
        Case(
            f"names/image-model{ending}",
            "A model for images has the name of one that reasons inside its own, and does not.",
            ask(QUESTION),
            options=options,
            model="only-draws no-thinking",
            streams=False,
        )
        for ending, options in {"": Options(), "-reasoning": Options(thinking=1024)}.items()
    ),
    Case(
        "names/default-model",
        "A client's own choice of model has to be one that is still served.",
        ask(QUESTION),
        options=Options(extra={"default_model": True}),
        streams=False,
    ),
    Case(
        "names/alias",
        "The client's own name for a model means nothing to the provider, in a body or a path.",
        ask(QUESTION),
        options=Options(extra={"model_alias": "my-model"}),
    ),
    Case(
        "names/trailing-slash",
        "People write a base URL with a slash at its end as often as without.",
        ask(QUESTION),
        options=Options(extra={"trailing_slash": True}),
    ),
]
