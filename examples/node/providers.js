// For each dialect: the model, and the options that `ai` takes only under a provider's name.
import { createAmazonBedrock } from "@ai-sdk/amazon-bedrock";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";

const at = (call, path = "") => ({ baseURL: call.base_url + path, apiKey: call.api_key });

const openaiOptions = (options) => ({
  parallelToolCalls: options.parallel_tool_calls,
  store: options.store,
  reasoningEffort: options.thinking && "medium",
});

export const providers = {
  anthropic: {
    model: (call) => createAnthropic(at(call, "/v1"))(call.model),
    options: ({ thinking, parallel_tool_calls, cache }) => ({
      anthropic: {
        thinking: thinking && { type: "enabled", budgetTokens: thinking },
        disableParallelToolUse: parallel_tool_calls === false || undefined,
        cacheControl: cache && { type: "ephemeral" },
      },
    }),
    cache: (ttl) => ({ anthropic: { cacheControl: { type: "ephemeral", ttl } } }),
    signed: ({ signature, data }) => ({ anthropic: { signature, redactedData: data } }),
  },
  "bedrock-converse": {
    model: (call) => createAmazonBedrock({ ...at(call), region: "us-east-1" })(call.model),
    options: ({ thinking }) => ({
      bedrock: { reasoningConfig: thinking && { type: "enabled", budgetTokens: thinking } },
    }),
    cache: (ttl) => ({ bedrock: { cachePoint: { type: "default", ttl } } }),
    signed: ({ signature, data }) => ({ bedrock: { signature, redactedData: data } }),
  },
  gemini: {
    model: (call) => createGoogleGenerativeAI(at(call, "/v1beta"))(call.model),
    options: ({ thinking }) => ({
      google: { thinkingConfig: thinking && { thinkingBudget: thinking, includeThoughts: true } },
    }),
    signed: ({ signature }) => ({ google: { thoughtSignature: signature } }),
  },
  "openai-chat": {
    model: (call) => createOpenAI(at(call, "/v1")).chat(call.model),
    options: (options) => ({ openai: openaiOptions(options) }),
  },
  "openai-responses": {
    model: (call) => createOpenAI(at(call, "/v1")).responses(call.model),
    options: (options) => ({
      openai: { ...openaiOptions(options), reasoningSummary: options.thinking && "auto" },
    }),
    signed: ({ id, signature }) => ({
      openai: { itemId: id, reasoningEncryptedContent: signature },
    }),
  },
};
