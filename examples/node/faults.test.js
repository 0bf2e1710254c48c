// Faults of the baseline, shown with `ai` alone. A test fails once a release mends its fault.
// `fetch` is replaced, and every reply is scripted.
import assert from "node:assert/strict";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import { createAmazonBedrock } from "@ai-sdk/amazon-bedrock";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { generateText, jsonSchema, streamText } from "ai";

globalThis.AI_SDK_LOG_WARNINGS = false;

const anthropic = (at) => createAnthropic(at)("claude-sonnet-4-5");
const bedrock = (at) =>
  createAmazonBedrock({ ...at, region: "us-east-1" })("us.anthropic.claude-sonnet-4-5-20250929-v1:0");
const gemini = (at) => createGoogleGenerativeAI(at)("gemini-2.5-flash");
const chat = (at) => createOpenAI(at).chat("gpt-4o");
const responses = (at) => createOpenAI(at).responses("gpt-4.1");

const using = (fetch) => ({ baseURL: "http://127.0.0.1", apiKey: "dummy", fetch });
const replying = (model, body) => model(using(async () => new Response(body)));

async function sent(model, messages, settings) {
  let body;
  const fetch = async (_, request) => {
    body = JSON.parse(request.body);
    return new Response("{}", { status: 400 });
  };
  const call = { model: model(using(fetch)), messages, allowSystemInMessages: true, ...settings };
  await assert.rejects(generateText(call), { name: "AI_APICallError" });
  return body;
}

const text = (text) => ({ type: "text", text });
const user = (...content) => ({ role: "user", content });
const assistant = (...content) => ({ role: "assistant", content });
const system = (content) => ({ role: "system", content });
const pdf = (filename) => ({ type: "file", data: "JVBERi0x", mediaType: "application/pdf", filename });
const image = { type: "image-data", data: "iVBORw0KGgo=", mediaType: "image/png" };
const content = (...value) => ({ type: "content", value });
const hi = user(text("hi"));
const offering = (schema) => ({ tools: { lookup: { inputSchema: jsonSchema(schema) } } });
const kinds = (message) => message.parts.map((part) => Object.keys(part)[0]);

function toolTurn(outputs, { id = "call", toolName = "lookup" } = {}) {
  const call = (i) => ({ toolCallId: id + i, toolName });
  return [
    hi,
    assistant(...outputs.map((_, i) => ({ type: "tool-call", ...call(i), input: {} }))),
    { role: "tool", content: outputs.map((output, i) => ({ type: "tool-result", ...call(i), output })) },
  ];
}
const done = [{ type: "text", value: "done" }];
const lookup = offering({ type: "object", properties: {} });

test("Chat: an image in a result is sent as base64 in text", async () => {
  const body = await sent(chat, toolTurn([content(image)]));
  assert.equal(body.messages[2].content, JSON.stringify([image]));
});

test("Anthropic: an unknown event is an error", async () => {
  const message = { id: "msg", model: "claude-sonnet-4-5", usage: { input_tokens: 1 } };
  const events = [{ type: "message_start", message }, { type: "future" }, { type: "message_stop" }];
  const model = replying(anthropic, events.map((e) => `data: ${JSON.stringify(e)}\n\n`).join(""));
  const errors = [];
  await streamText({ model, prompt: "hi", onError: (e) => errors.push(e.error.name) }).consumeStream();
  assert.equal(errors[0], "AI_TypeValidationError");
});

test("Anthropic: a later system message keeps its role on a model that refuses it", async () => {
  const body = await sent(anthropic, [system("a"), hi, system("b")]);
  assert.equal(body.messages[1].role, "system");
});

test("Anthropic, Gemini: a turn whose only part is left out is sent empty", async () => {
  const foreign = [hi, assistant({ type: "reasoning", text: "unsigned" }), hi];
  assert.deepEqual((await sent(anthropic, foreign)).messages[1].content, []);
  assert.deepEqual((await sent(gemini, [hi, assistant(text("")), hi])).contents[1].parts, []);
});

test("Anthropic, Bedrock: blank text is sent", async () => {
  assert.equal((await sent(anthropic, [system(""), hi])).system[0].text, "");
  assert.equal((await sent(bedrock, [system(""), hi])).system[0].text, "");
  const body = await sent(anthropic, [hi, assistant(text("\n")), hi]);
  assert.equal(body.messages[1].content[0].text, "\n");
});

test("Anthropic: a failed result is sent with no content", async () => {
  const body = await sent(anthropic, toolTurn([{ type: "error-text", value: "" }]));
  const [{ is_error, content }] = body.messages[2].content;
  assert.deepEqual([is_error, content], [true, ""]);
});

test("Anthropic: the limit of four breakpoints leaves out the top-level one", async () => {
  const providerOptions = { anthropic: { cacheControl: { type: "ephemeral" } } };
  const body = await sent(anthropic, Array(4).fill({ ...hi, providerOptions }), { providerOptions });
  assert.equal(JSON.stringify(body).match(/cache_control/g).length, 5);
});

test("another provider's call ids and tool names are sent as they are", async () => {
  for (const [model, field, value] of [
    [anthropic, "id", "functions.lookup:"],
    [bedrock, "id", "x".repeat(80)],
    [chat, "id", "x".repeat(80)],
    [responses, "id", "x".repeat(80)],
    [bedrock, "toolName", "x".repeat(80)],
    [chat, "toolName", "files/read"],
  ]) {
    const body = await sent(model, toolTurn(done, { [field]: value }), lookup);
    assert.ok(JSON.stringify(body).includes(value));
  }
});

test("schemas that the provider refuses are sent as they are", async () => {
  const properties = { id: { type: "string" } };
  for (const [models, schema, refused] of [
    [[anthropic, bedrock, chat, responses, gemini], { anyOf: [{ required: ["id"] }] }, /"anyOf":\[{"required"/],
    [[anthropic, bedrock, chat, responses], { allOf: [{ properties }] }, /"allOf"/],
    [[chat, responses, gemini], { properties: { list: { type: "array" } } }, /{"type":"array"}/],
  ]) {
    for (const model of models) {
      const body = await sent(model, [hi], offering({ type: "object", properties, ...schema }));
      assert.match(JSON.stringify(body), refused);
    }
  }
  assert.deepEqual((await sent(anthropic, [hi], offering({}))).tools[0].input_schema, {});
  const { toolConfig } = await sent(bedrock, [hi], offering({}));
  assert.deepEqual(toolConfig.tools[0].toolSpec.inputSchema.json, {});
});

test("Responses: strict is left out, which makes optional arguments required", async () => {
  assert.ok(!("strict" in (await sent(responses, [hi], lookup)).tools[0]));
});

test("Bedrock: a failed result loses its status", async () => {
  const body = await sent(bedrock, toolTurn([{ type: "error-text", value: "no" }]), lookup);
  assert.deepEqual(Object.keys(body.messages[2].content[0].toolResult), ["toolUseId", "content"]);
});

test("Bedrock: documents go without text, and with names that are refused or repeated", async () => {
  const names = ["Zoë's  résumé", "report", "report", "x".repeat(300)];
  const body = await sent(bedrock, [user(...names.map((name) => pdf(`${name}.pdf`)))]);
  assert.deepEqual(body.messages[0].content.map((block) => block.document.name), names);
});

test("Bedrock: a cache point is put straight after reasoning", async () => {
  const thought = { type: "reasoning", text: "hm", providerOptions: { bedrock: { signature: "c2ln" } } };
  const providerOptions = { bedrock: { cachePoint: { type: "default" } } };
  const body = await sent(bedrock, [hi, { ...assistant(text("a"), thought), providerOptions }, hi]);
  assert.deepEqual(body.messages[1].content.flatMap(Object.keys), ["text", "reasoningContent", "cachePoint"]);
});

function frame(type, payload) {
  const u32 = (n) => Buffer.from(n.toString(16).padStart(8, "0"), "hex");
  const sealed = (...parts) => Buffer.concat([...parts, u32(crc32(Buffer.concat(parts)))]);
  const header = (name, value) => String.fromCharCode(name.length) + name + String.fromCharCode(7, 0, value.length) + value;
  const headers = Buffer.from(header(":message-type", "event") + header(":event-type", type));
  const body = Buffer.from(JSON.stringify(payload));
  return sealed(sealed(u32(16 + headers.length + body.length), u32(headers.length)), headers, body);
}

test("Bedrock: pieces of redacted reasoning are joined as base64 text", async () => {
  const piece = (redactedContent) =>
    frame("contentBlockDelta", { contentBlockIndex: 0, delta: { reasoningContent: { redactedContent } } });
  const ending = [frame("contentBlockStop", { contentBlockIndex: 0 }), frame("messageStop", { stopReason: "end_turn" })];
  const model = replying(bedrock, Buffer.concat([piece("YQ=="), piece("Yg=="), ...ending]));
  const [part] = await streamText({ model, prompt: "hi" }).content;
  assert.equal(part.providerMetadata.bedrock.redactedContent, "YQ==Yg==");
});

test("Gemini: a result gets one response for each of its texts, so none or several", async () => {
  const parts = async (...value) => kinds((await sent(gemini, toolTurn([content(...value)]))).contents[2]);
  assert.deepEqual(await parts(image), ["inlineData", "text"]);
  assert.deepEqual(await parts(text("a"), text("b")), ["functionResponse", "functionResponse"]);
});

test("Gemini: media stands between parallel responses", async () => {
  const body = await sent(gemini, toolTurn([content(text("a"), image), ...done]));
  assert.deepEqual(kinds(body.contents[2]), ["functionResponse", "inlineData", "text", "functionResponse"]);
});

test("Gemini: code that the server ran goes back as a call with no response", async () => {
  const parts = [
    { executableCode: { language: "PYTHON", code: "print(1)" } },
    { codeExecutionResult: { outcome: "OUTCOME_OK", output: "1" } },
  ];
  const reply = JSON.stringify({ candidates: [{ content: { parts }, finishReason: "STOP" }] });
  const tools = { code_execution: createGoogleGenerativeAI().tools.codeExecution({}) };
  const { response } = await generateText({ model: replying(gemini, reply), prompt: "hi", tools });
  const body = await sent(gemini, [hi, ...response.messages, hi], { tools });
  assert.deepEqual(body.contents.flatMap(kinds), ["text", "functionCall", "text"]);
});

test("Gemini: a tool whose properties are under allOf loses its parameters", async () => {
  const allOf = [{ type: "object", properties: { id: { type: "string" } } }];
  const body = await sent(gemini, [hi], offering({ type: "object", allOf }));
  assert.equal(body.tools[0].functionDeclarations[0].parameters, undefined);
});

test("Bedrock: a system prompt alone is sent with no user turn", async () => {
  assert.deepEqual((await sent(bedrock, [system("rules")])).messages, []);
});
