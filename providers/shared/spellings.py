"""Field names across dialects, in lower case and without underscores, for comparing requests."""

IN_OPTIONS = frozenset(
    {"model", "stream", "temperature", "topp", "stop", "stopsequences", "paralleltoolcalls"}
    | {"maxtokens", "maxcompletiontokens", "maxoutputtokens", "functioncallingconfig"}
)
"""Settings that `Options` holds in full, whichever way they were spelt."""

WITHOUT_EFFECT = frozenset(
    {"cachecontrol", "cachepoint", "promptcachekey", "streamoptions"}
    | {"metadata", "requestmetadata", "labels", "user", "safetyidentifier"}
)
"""Fields that do not change what the model says. Some differ on every run."""

RESULT_WRAPPERS = frozenset({"output", "result", "content", "return_value"})
"""Keys under which clients put a tool's output where the provider takes only an object."""


def plain_name(name: str) -> str:
    return name.replace("_", "").lower()
