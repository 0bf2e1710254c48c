"""LangChain's chat models, through `invoke` and `stream`."""

from functools import reduce
from importlib.metadata import version
from inspect import signature
from operator import add
from typing import Any

from langchain_core.exceptions import OutputParserException
from langchain_core.messages import message_chunk_to_message

from blockproof.conformance.adapters.contract import Call, Reply
from blockproof.conformance.adapters.libraries.langchain.messages import to_messages, to_reply
from blockproof.conformance.adapters.libraries.langchain.models import PROVIDERS
from blockproof.conformance.adapters.libraries.releases import release
from blockproof.conformance.adapters.libraries.sdk_clients import invalid_requests_as_crashes
from blockproof.conformance.adapters.openai_style import openai_tools
from blockproof.reference.client import Wire
from blockproof.reference.errors import Unsupported


class LangChainAdapter:
    name = "langchain"
    # LangChain has dropped its profile of Sonnet 4.5, and treats Gemini 2.5 as rerouted to a 3.x.
    models = {
        "anthropic:default": "claude-haiku-4-5",
        "anthropic:thinking": "claude-haiku-4-5",
        "gemini:default": "gemini-3-flash-preview",
    }

    def __init__(self) -> None:
        self.dialects = [name for name, p in PROVIDERS.items() if release(p.package) >= p.floor]
        packages = ["langchain-core", *(PROVIDERS[name].package for name in self.dialects)]
        self.version = ", ".join(
            f"{each.removeprefix('langchain-')} {version(each)}" for each in dict.fromkeys(packages)
        )
        self.unsupported = {
            "anthropic:caching/automatic-and-four-callers": "the caller sets every breakpoint",
            "bedrock-converse:caching/automatic-before-one-hour": "the caller sets both lifetimes",
        }
        if release("langchain-aws") < (1, 4, 2):
            self.unsupported["bedrock-converse:cache"] = "this release places no cache points"
        if release("langchain-google-genai") < (4,):
            self.unsupported["gemini:endings/http-503"] = "this release always retries a 503"

    @invalid_requests_as_crashes()
    def send(self, call: Call) -> Reply:
        messages, model = to_messages(call), PROVIDERS[call.dialect].model(call)
        if call.options.output_schema:
            model = _structured(model, call)
        elif call.tools:
            model = _with_tools(model, call)
        try:
            return to_reply(_answer(model, messages, call))
        except OutputParserException as error:
            raise Unsupported("this release takes structured output only as a call") from error


def _answer(model: Any, messages: list[Any], call: Call) -> Any:
    if not call.options.stream:
        return _raw(model.invoke(messages, **_arguments(call)))
    chunks = map(_raw, model.stream(messages, **_arguments(call)))
    return message_chunk_to_message(reduce(add, (each for each in chunks if each is not None)))


def _arguments(call: Call) -> Wire:
    arguments: Wire = {"stop": list(call.options.stop)} if call.options.stop else {}
    if call.options.cache and PROVIDERS[call.dialect].mark:
        arguments["cache_control"] = {"type": "ephemeral"}
    if arguments and call.options.output_schema:
        raise Unsupported("with_structured_output passes on no arguments of a call")
    return arguments


def _with_tools(model: Any, call: Call) -> Any:
    options, takes = call.options, signature(model.bind_tools).parameters
    if options.tool_choice == "none" and not PROVIDERS[call.dialect].no_tool:
        raise Unsupported("bind_tools has no choice that forbids calls for this provider")
    choices = {"auto": "auto", "required": "any", "none": PROVIDERS[call.dialect].no_tool}
    settings = {
        "tool_choice": options.force_tool or choices.get(options.tool_choice or ""),
        "parallel_tool_calls": options.parallel_tool_calls,
        "strict": all(tool.strict for tool in call.tools) or None,
    }
    settings = {name: value for name, value in settings.items() if value is not None}
    if lacking := settings.keys() - takes:
        raise Unsupported(f"bind_tools does not take {min(lacking)} for this provider")
    return model.bind_tools(_functions(call), **settings)


def _structured(model: Any, call: Call) -> Any:
    if call.tools and "tools" not in signature(model.with_structured_output).parameters:
        raise Unsupported("with_structured_output takes no tools for this provider")
    schema = {"title": "output", "description": "", **(call.options.output_schema or {})}
    tools = {"tools": _functions(call), "strict": True} if call.tools else {}
    return model.with_structured_output(schema, method="json_schema", include_raw=True, **tools)


def _functions(call: Call) -> list[Wire]:
    """LangChain converts a bare function, and passes on a whole OpenAI tool without a look."""
    return [tool["function"] for tool in openai_tools(call)]


def _raw(output: Any) -> Any:
    """Structured output comes as a dict, with the message beside what was parsed from it."""
    return output.get("raw") if isinstance(output, dict) else output
