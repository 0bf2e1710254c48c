// For each host and dialect: the provider, and the options that `ai` takes only under its name.
import { createAmazonBedrock } from "@ai-sdk/amazon-bedrock";
import { createBedrockAnthropic } from "@ai-sdk/amazon-bedrock/anthropic";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createAzure } from "@ai-sdk/azure";
import { createDeepSeek } from "@ai-sdk/deepseek";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createVertex } from "@ai-sdk/google-vertex";
import { createVertexAnthropic } from "@ai-sdk/google-vertex/anthropic";
import { createGroq } from "@ai-sdk/groq";
import { createMistral } from "@ai-sdk/mistral";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { createXai } from "@ai-sdk/xai";
import { createOpenRouter } from "@openrouter/ai-sdk-provider";

export class Unsupported extends Error {}

const VERTEX = "/v1/projects/blockproof/locations/global/publishers";
const TAKES_BUDGET = /claude-(3|\w+-4-[0-6])|gemini/;

const at = (call, path = "") => ({ baseURL: call.base_url + path, apiKey: call.api_key });
const onAws = (call) => ({ ...at(call), region: "us-east-1" });
// With a ready token, nothing looks for credentials.
const onVertex = (call, path) => ({
  baseURL: call.base_url + VERTEX + path,
  project: "blockproof",
  location: "global",
  googleAuthOptions: { authClient: { getAccessToken: async () => ({ token: call.api_key }) } },
});

const budget = ({ dialect, model, options }) =>
  TAKES_BUDGET.test(model) && !dialect.startsWith("openai") ? options.thinking : undefined;
const effort = (call, usual = "medium") =>
  call.options.effort ?? (call.options.thinking && !budget(call) ? usual : undefined);

function claudeThinking(call) {
  if (budget(call)) return { type: "enabled", budgetTokens: budget(call) };
  if (effort(call) === "none") return { type: "disabled" };
  return effort(call) && !call.model.includes("-4-5") ? { type: "adaptive" } : undefined;
}

const claudeEffort = ({ options }) => (options.effort === "none" ? undefined : options.effort);

const chatOptions = (call, usual) => ({
  parallelToolCalls: call.options.parallel_tool_calls,
  store: call.options.store,
  reasoningEffort: effort(call, usual),
});

const anthropic = {
  key: "anthropic",
  create: (call) => createAnthropic(at(call, "/v1")),
  options: (call) => ({
    thinking: claudeThinking(call),
    effort: claudeEffort(call),
    disableParallelToolUse: call.options.parallel_tool_calls === false || undefined,
    cacheControl: call.options.cache && { type: "ephemeral" },
  }),
  cache: (ttl) => ({ cacheControl: { type: "ephemeral", ttl } }),
  signed: ({ signature, data }) => ({ signature, redactedData: data }),
  serverTools: {
    web_search: "webSearch_20250305",
    web_fetch: "webFetch_20250910",
    code_execution: "codeExecution_20250825",
    tool_search: "toolSearchRegex_20251119",
  },
};

const bedrock = {
  key: "bedrock",
  create: (call) => createAmazonBedrock(onAws(call)),
  options: (call) => ({
    reasoningConfig: call.model.includes("claude")
      ? (budget(call) || effort(call)) && { ...claudeThinking(call), maxReasoningEffort: claudeEffort(call) }
      : effort(call) &&
        (effort(call) === "none"
          ? { type: "disabled" }
          : { type: "enabled", maxReasoningEffort: effort(call) }),
  }),
  cache: (ttl) => ({ cachePoint: { type: "default", ttl } }),
  signed: anthropic.signed,
};

const gemini = {
  key: "google",
  create: (call) => createGoogleGenerativeAI(at(call, "/v1beta")),
  options(call) {
    if (effort(call) === "none") return { thinkingConfig: { thinkingBudget: 0 } };
    const asked = { thinkingBudget: budget(call), thinkingLevel: effort(call, "high") };
    const reasons = asked.thinkingBudget || asked.thinkingLevel;
    return { thinkingConfig: reasons && { ...asked, includeThoughts: true } };
  },
  signed: ({ signature }) => ({ thoughtSignature: signature }),
  serverTools: {
    web_search: "googleSearch",
    web_fetch: "urlContext",
    code_execution: "codeExecution",
  },
};

const chat = {
  key: "openai",
  create: (call) => createOpenAI(at(call, "/v1")),
  method: "chat",
  options: chatOptions,
};

const responses = {
  ...chat,
  method: "responses",
  options: (call) => ({
    ...chatOptions(call),
    reasoningSummary: [undefined, "none"].includes(effort(call)) ? undefined : "auto",
  }),
  signed: ({ id, signature }) => ({ itemId: id, reasoningEncryptedContent: signature }),
  serverTools: {
    web_search: "webSearch",
    code_execution: "codeInterpreter",
    tool_search: "toolSearch",
  },
};

const azure = (call) => createAzure(at(call, "/openai/v1"));
const xai = { key: "xai", create: (call) => createXai(at(call, "/v1")) };
const other = (key, create, options = chatOptions) => ({ key, create, options });
const compatible = (name, path) =>
  other(name, (call) =>
    createOpenAICompatible({
      ...at(call, path),
      name,
      includeUsage: true,
      supportsStructuredOutputs: true,
    }),
  );

// A key is `dialect` for the vendor's own host, and `host/dialect` for any other.
export const routes = {
  anthropic,
  "bedrock-converse": bedrock,
  gemini,
  "openai-chat": chat,
  "openai-responses": responses,
  "azure/openai-chat": { ...chat, create: azure },
  "azure/openai-responses": { ...responses, key: "azure", create: azure },
  "bedrock/anthropic": { ...anthropic, create: (call) => createBedrockAnthropic(onAws(call)) },
  "compatible/openai-chat": compatible("compatible", "/v1"),
  "deepseek/openai-chat": other(
    "deepseek",
    (call) => createDeepSeek(at(call)),
    (call) =>
      effort(call) === "none" ? { thinking: { type: "disabled" } } : chatOptions(call, "high"),
  ),
  "google/openai-chat": compatible("google", "/v1beta/openai"),
  "groq/openai-chat": other("groq", (call) => createGroq(at(call, "/openai/v1"))),
  "mistral/openai-chat": other(
    "mistral",
    (call) => createMistral(at(call, "/v1")),
    (call) => chatOptions(call, "high"),
  ),
  "ollama/openai-chat": compatible("ollama", "/v1"),
  "openrouter/openai-chat": {
    cache: anthropic.cache,
    ...other(
      "openrouter",
      (call) => createOpenRouter({ ...at(call, "/api/v1"), compatibility: "strict" }),
      (call) => ({
        parallel_tool_calls: call.options.parallel_tool_calls,
        reasoning: effort(call) && { effort: effort(call) },
        cache_control: call.options.cache && { type: "ephemeral" },
      }),
    ),
  },
  "vertex/anthropic": {
    ...anthropic,
    create: (call) => createVertexAnthropic(onVertex(call, "/anthropic/models")),
  },
  "vertex/gemini": {
    ...gemini,
    key: "vertex",
    create: (call) => createVertex(onVertex(call, "/google")),
  },
  "xai/openai-chat": { ...chat, ...xai },
  "xai/openai-responses": {
    ...responses,
    ...xai,
    serverTools: { web_search: "webSearch", code_execution: "codeExecution" },
  },
};

const VENDORS = {
  anthropic: "anthropic",
  "bedrock-converse": "bedrock",
  gemini: "google",
  "openai-chat": "openai",
  "openai-responses": "openai",
};
export const dialects = Object.keys(VENDORS);

export function routeOf({ host, dialect }) {
  const own = !host || host === "compatible" || host === VENDORS[dialect];
  const found = routes[`${host}/${dialect}`] ?? (own && routes[dialect]);
  if (!found) throw new Unsupported(`ai has no provider for ${dialect} on ${host}`);
  return found;
}
