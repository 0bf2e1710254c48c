// A blockproof adapter for npm's `ai` package: blockproof run --cmd "node adapter.js"
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { generateText, jsonSchema, Output, streamText } from "ai";
import { toBlocks, toMessages, Unsupported } from "./messages.js";
import { providers } from "./providers.js";

globalThis.AI_SDK_LOG_WARNINGS = false; // it would print to stdout

const adapter = {
  name: "ai",
  version: createRequire(import.meta.url)("ai/package.json").version,
  dialects: Object.keys(providers),
  unsupported: {
    skill: "ai has no part for a skill",
    "bedrock-converse:cache": "ai places no cache point by itself",
    "bedrock-converse:*/server-tool*": "ai cannot offer a tool that Bedrock runs",
  },
};

function toSettings(call) {
  const { options, tools } = call;
  const provider = providers[call.dialect];
  return {
    model: provider.model(call),
    messages: toMessages(call),
    allowSystemInMessages: true,
    tools: Object.fromEntries(tools.map((tool) => [tool.name, toTool(tool)])),
    toolChoice: options.force_tool
      ? { type: "tool", toolName: options.force_tool }
      : options.tool_choice,
    maxOutputTokens: options.max_tokens,
    temperature: options.temperature,
    topP: options.top_p,
    stopSequences: options.stop,
    output: options.output_schema && Output.object({ schema: jsonSchema(options.output_schema) }),
    providerOptions: provider.options(options),
    maxRetries: 0,
    experimental_telemetry: { isEnabled: false },
  };
}

function toTool({ description, schema, strict, eager_input_streaming }) {
  return {
    description,
    inputSchema: jsonSchema(schema),
    strict: strict || undefined,
    providerOptions: eager_input_streaming ? { anthropic: { eagerInputStreaming: true } } : {},
  };
}

async function stream(settings) {
  const result = streamText({ ...settings, onError() {} });
  for await (const part of result.fullStream) {
    if (part.type === "error") throw part.error;
  }
  return { steps: await result.steps };
}

async function send(call) {
  const { steps } = await (call.options.stream ? stream : generateText)(toSettings(call));
  const { content, finishReason, usage, response, warnings } = steps.at(-1);
  const refused = warnings?.find((warning) => warning.type === "unsupported");
  if (refused) throw new Unsupported(`ai warns that it does not support ${refused.feature}`);
  return {
    blocks: content.flatMap(toBlocks),
    finish: finishReason,
    usage: usage.inputTokens === undefined ? null : toUsage(usage),
    native: response.messages,
  };
}

function toUsage({ inputTokens, inputTokenDetails, outputTokens, outputTokenDetails }) {
  return {
    input: inputTokenDetails.noCacheTokens ?? inputTokens,
    output: outputTokens,
    cache_read: inputTokenDetails.cacheReadTokens,
    cache_write: inputTokenDetails.cacheWriteTokens,
    reasoning: outputTokenDetails.reasoningTokens,
  };
}

function toFailure(error) {
  if (error instanceof Unsupported) return { unsupported: error.message };
  // fetch reports a lost connection as a TypeError with a cause.
  const slip = [TypeError, ReferenceError, RangeError].includes(error?.constructor) && !error.cause;
  if (slip) return { crash: error.stack };
  return { error: error instanceof Error ? String(error) : JSON.stringify(error) };
}

for await (const line of createInterface({ input: process.stdin })) {
  const reply = await send(JSON.parse(line)).catch(toFailure);
  console.log(JSON.stringify({ ...reply, adapter }));
}
