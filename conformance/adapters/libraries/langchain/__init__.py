"""LangChain's chat models, through `invoke` and `stream`."""

import re
from contextlib import closing
from functools import reduce
from importlib.metadata import version
from inspect import signature
from operator import add
from typing import Any

from langchain_core import exceptions
from langchain_core.exceptions import OutputParserException
from langchain_core.load import dumps, loads
from langchain_core.messages import message_chunk_to_message

from blockproof.conformance.adapters.contract import Call, Reply
from blockproof.conformance.adapters.libraries.langchain.messages import to_messages, to_reply
from blockproof.conformance.adapters.libraries.langchain.models import EXTRAS, ROUTES
from blockproof.conformance.adapters.libraries.offline import offline
from blockproof.conformance.adapters.libraries.provider_fields import builtin_fields, server_tools
from blockproof.conformance.adapters.libraries.releases import release
from blockproof.conformance.adapters.libraries.routes import importable, installed, load, route
from blockproof.conformance.adapters.libraries.sdk_clients import invalid_requests_as_crashes
from blockproof.conformance.adapters.libraries.translating import kinds_of
from blockproof.conformance.adapters.openai_style import openai_tools
from blockproof.reference.client import Wire
from blockproof.reference.errors import Unsupported

# How its model classes say that they have no form for something of the caller's.
_STATED_LIMITS = re.compile(
    r"Blocks? of type (text-plain|file|audio|video) (is )?not supported"
    r"|Unsupported data content block type: '(text-plain|audio)'"
    r"|Data content block must contain 'url', 'base64', or 'data'"
    r"|Unsupported source type|OpenAI Chat Completions does not support file URLs"
    r"|Received multiple non-consecutive system messages"
)


class LangChainAdapter:
    name = "langchain"
    input_has_cache = output_has_reasoning = True
    extras = tuple(EXTRAS)
    url_schemes = ("gs",)
    builtin_tools = (
        *("web_search", "web_fetch", "code_execution", "file_search", "image_generation", "mcp"),
        *("maps", "advisor", "shell", "text_editor", "memory", "computer", "custom"),
    )
    client_defaults = ("options",)

    def __init__(self) -> None:
        self.dialects = installed(
            ROUTES,
            lambda each: (
                release(each.package) >= each.floor and importable(each.package.replace("-", "_"))
            ),
        )
        packages = ["langchain-core", *(ROUTES[name].package for name in self.dialects)]
        self.version = ", ".join(
            f"{each.removeprefix('langchain-')} {version(each)}" for each in dict.fromkeys(packages)
        )
        self.unsupported = {
            "compatible:self/thought-shown-*": "ChatOpenAI documents that it reads no reasoning",
            "anthropic:caching/automatic-and-four-callers": "the caller sets every breakpoint",
            "bedrock-converse:caching/automatic-before-one-hour": "the caller sets both lifetimes",
            **{
                f"builtin/responses-{tool}-*call": "the caller answers these in the provider's form"
                for tool in ("mcp", "shell", "computer")
            },
            "openrouter:habits/*overflow": "ChatOpenRouter has no class of error for an overflow",
            "mistral:errors/overflow": "ChatMistralAI has no class of error for an overflow",
            **{
                f"{place}:errors/*": "this integration does not use LangChain's classes of error"
                for place in ("bedrock-converse", "groq", "ollama", "openrouter")
            },
        }
        if release("langchain-aws") < (1, 4, 2):
            self.unsupported["bedrock-converse:cache"] = "this release places no cache points"
        if release("langchain-google-genai") < (4,):
            self.unsupported["gemini:endings/http-503"] = "this release always retries a 503"

    def send(self, call: Call) -> Reply:
        with offline(call), invalid_requests_as_crashes():
            try:
                return to_reply(self._answer(call, call.watch(to_messages(call))))
            except ValueError as error:
                if _STATED_LIMITS.match(str(error)):
                    raise Unsupported(str(error)) from error
                raise

    def _answer(self, call: Call, messages: list[Any]) -> list[Any]:
        model = _bound(call)
        try:
            if not call.options.stream:
                return [_raw(model.invoke(messages, **arguments(call)))]
            chunks = map(_raw, model.stream(messages, **arguments(call)))
            return [message_chunk_to_message(reduce(add, (c for c in chunks if c is not None)))]
        except OutputParserException as error:
            raise Unsupported("this release takes structured output only as a call") from error

    def peek(self, call: Call) -> str:
        with offline(call):
            self._kept = _bound(call)  # as a program does: its end would close the connection
            with closing(self._kept.stream(to_messages(call))) as chunks:
                return next((str(chunk.text) for chunk in chunks if chunk.text), "")

    def classify(self, error: BaseException) -> dict[str, bool]:
        classes = {"overflow": "ContextOverflowError", "throttled": "ModelRateLimitError"}
        kinds = kinds_of(error, exceptions, auth="ModelAuthenticationError", **classes)
        if hasattr(exceptions, "ModelError"):
            # Its retry middleware goes by this flag, and retries any error that has none.
            kinds["retryable"] = getattr(error, "is_retryable", True)
        return kinds

    def reload(self, native: Any) -> Any:
        return loads(dumps(native))


def _bound(call: Call) -> Any:
    model = route(ROUTES, call).model(call)
    if call.options.output_schema:
        return _structured(model, call)
    fields = builtin_fields(call, [])
    del fields["tools"]
    if not (tools := [*_functions(call), *provider_tools(call)]):
        return model.bind(**fields) if fields else model
    if "toolConfig" in fields:
        fields["tool_config"] = fields.pop("toolConfig")
    return model.bind_tools(call.watch(tools), **tool_settings(model, call), **fields)


def provider_tools(call: Call) -> list[Any]:
    """langchain-aws takes those of Nova by name."""
    offered = [*server_tools(call), *builtin_fields(call, [])["tools"]]
    return [each.get("systemTool", {}).get("name") or _free_form(each) for each in offered]


def _free_form(tool: Wire) -> Any:
    if tool.get("type") != "custom":
        return tool

    def run(text: str) -> str:
        return text

    run.__name__, run.__doc__ = tool["name"], tool.get("description", "It takes text.")
    grammar = {"format": tool["format"]} if "format" in tool else {}
    return load("langchain_openai:custom_tool")(**grammar)(run)


def arguments(call: Call) -> Wire:
    settings: Wire = {"stop": list(call.options.stop)} if call.options.stop else {}
    settings |= _overrides(call) if call.defaults else {}
    if call.options.cache and route(ROUTES, call).mark:
        settings["cache_control"] = {"type": "ephemeral"}
    if settings and call.options.output_schema:
        raise Unsupported("with_structured_output passes on no arguments of a call")
    return settings


def _overrides(call: Call) -> Wire:
    """The arguments of a call that take the place of a model's fields."""
    names = {"temperature": "temperature", "top_p": "top_p", "max_tokens": "max_tokens"}
    names |= {"max_tokens": "max_output_tokens"} if call.dialect == "gemini" else {}
    preset = call.defaults.options.given() if call.defaults else []
    if call.dialect == "ollama" or {*preset} - names.keys():
        raise Unsupported("this setting has no argument of its own in a call")
    return {names[n]: getattr(call.options, n) for n in call.options.given() if n in names}


def tool_settings(model: Any, call: Call) -> Wire:
    options, takes = call.options, signature(model.bind_tools).parameters
    if options.tool_choice == "none" and not route(ROUTES, call).no_tool:
        raise Unsupported("bind_tools has no choice that forbids calls for this provider")
    choices = {"auto": "auto", "required": "any", "none": route(ROUTES, call).no_tool}
    settings = {
        "tool_choice": options.force_tool or choices.get(options.tool_choice or ""),
        "parallel_tool_calls": options.parallel_tool_calls,
        "strict": {tool.strict for tool in call.tools} == {True} or None,
    }
    settings = {name: value for name, value in settings.items() if value is not None}
    if lacking := settings.keys() - takes:
        raise Unsupported(f"bind_tools does not take {min(lacking)} for this provider")
    return settings


def _structured(model: Any, call: Call) -> Any:
    if call.tools and tool_settings(model, call).keys() - {"strict"}:
        raise Unsupported("with_structured_output takes no settings for the tools beside it")
    if builtin_fields(call, []).keys() - {"tools"}:
        raise Unsupported("with_structured_output takes no further fields of the request")
    offered = [*_functions(call), *provider_tools(call)]
    if offered and "tools" not in signature(model.with_structured_output).parameters:
        raise Unsupported("with_structured_output takes no tools for this provider")
    loose = (tool.schema for tool in call.tools if not tool.strict)
    if any({*each.get("properties", ())} - {*each.get("required", ())} for each in loose):
        raise Unsupported("with_structured_output takes only strict tools, with nothing optional")
    schema = {"title": "output", "description": "", **(call.options.output_schema or {})}
    tools = {"tools": offered, "strict": True} if offered else {}
    return model.with_structured_output(schema, method="json_schema", include_raw=True, **tools)


def _functions(call: Call) -> list[Wire]:
    """LangChain converts a bare function, and passes on a whole OpenAI tool without a look."""
    return [tool["function"] for tool in openai_tools(call)]


def _raw(output: Any) -> Any:
    """Structured output comes as a dict, with the message beside what was parsed from it."""
    return output.get("raw") if isinstance(output, dict) else output
