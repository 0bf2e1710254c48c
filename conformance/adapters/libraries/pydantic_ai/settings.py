"""A call's options and tools, as the settings that every Pydantic AI model takes."""

from copy import deepcopy
from typing import Any

from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from blockproof.conformance.adapters.contract import Call
from blockproof.conformance.adapters.libraries.translating import Settings, given, known
from blockproof.reference.conversation import Options
from blockproof.reference.errors import Unsupported


def settings(options: Options) -> Settings:
    return known(
        ModelSettings,
        max_tokens=options.max_tokens,
        temperature=options.temperature,
        top_p=options.top_p,
        stop_sequences=list(options.stop) or None,
        parallel_tool_calls=options.parallel_tool_calls,
        tool_choice=[options.force_tool] if options.force_tool else options.tool_choice,
    )


def parameters(call: Call) -> Any:
    tools = [
        ToolDefinition(
            name=tool.name,
            description=tool.description,
            strict=tool.strict or None,
            **given(parameters_json_schema=deepcopy(tool.schema) or None),
        )
        for tool in call.tools
    ]
    if not call.options.output_schema:
        return ModelRequestParameters(function_tools=tools)
    output = OutputObjectDefinition(json_schema=deepcopy(call.options.output_schema), name="output")
    return ModelRequestParameters(function_tools=tools, output_mode="native", output_object=output)


def require_schema_support(model: Any, call: Call) -> None:
    """An agent consults the profile before it asks for a schema to be enforced."""
    if call.options.output_schema or any(tool.strict for tool in call.tools):
        profile = model.profile if isinstance(model.profile, dict) else vars(model.profile)
        if not profile.get("supports_json_schema_output"):
            raise Unsupported("by its profile, this model enforces no schema")
