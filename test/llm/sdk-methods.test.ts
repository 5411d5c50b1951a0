// Every method of the providers' SDKs is refused on a spent budget, unless it is listed here as free.
// No request leaves the process: what Lymit lets through reaches a stub.

import "@lymit/llm/register";
import { readFileSync } from "node:fs";
import Anthropic from "@anthropic-ai/sdk";
import { GoogleGenAI } from "@google/genai";
import OpenAI from "openai";
import { expect, onTestFinished, test, vi } from "vitest";
import { newAccount, useWarnings } from "./setup.js";

useWarnings();

/** Calls each method on a spent budget. Gives the names of those that were refused, and of those that posted. */
async function sortMethods(methodsOf) {
  let [posts, requests] = [0, 0];
  vi.stubGlobal("fetch", async (input, init) => {
    requests++;
    if ((init?.method ?? input.method)?.toUpperCase() === "POST") posts++;
    return Response.json({ error: { message: "The stub answers." } }, { status: 404 });
  });
  vi.stubGlobal(
    "WebSocket",
    class {
      constructor() {
        throw new Error("No socket opens in this test.");
      }
    },
  );
  onTestFinished(() => vi.unstubAllGlobals());
  const sorted = { refused: [], posted: [], silent: [] };
  await newAccount(0).run(async () => {
    for (const [name, attempts] of await methodsOf()) {
      let kind = "silent";
      for (const attempt of attempts) {
        [posts, requests] = [0, 0];
        const outcome = await (async () => attempt())().catch((error) => error);
        if (posts > 0) kind = "posted";
        else if (/The limit on daily/.test(`${outcome?.message} ${outcome?.responseBody}`))
          kind = "refused";
        else if (requests > 0) kind = "read";
        if (kind !== "silent") break;
      }
      sorted[kind]?.push(name);
    }
  });
  return sorted;
}

const file = new File(["data"], "a.png", { type: "image/png" });
const messages = [{ role: "user", content: "Hi" }];

/** Its methods by their dotted names, through all of its resources. */
function* methodsIn(resource, path = [], seen = new Set()) {
  if (seen.has(resource)) return;
  seen.add(resource);
  const inherited = [];
  for (let each = resource; each !== Object.prototype && each; each = Object.getPrototypeOf(each))
    inherited.push(...Object.getOwnPropertyNames(each));
  for (const name of new Set(inherited)) {
    if (/^_|^constructor$|client$|^(live|chats|logger|fetch|httpOptions|sdk)|Internal$/i.test(name))
      continue;
    const value = resource[name];
    if (Array.isArray(value)) continue;
    if (typeof value === "function" && path.length > 0)
      yield [[...path, name].join("."), value.bind(resource)];
    else if (value?.constructor !== Object && typeof value === "object" && value)
      yield* methodsIn(value, [...path, name], seen);
  }
}

/** These wrap other methods, to poll, stream or parse. */
const HELPERS =
  /\.(\w*[pP]oll|\w*[sS]tream|runTools|toolRunner|waitForProcessing|unwrap|verifySignature|worker|poller)$/;

function stainless(client) {
  // Their paths take ids from the parameters too, by many names.
  const given = {
    model: "any",
    messages,
    input: "Hi",
    prompt: "Hi",
    max_tokens: 9,
    file,
    image: file,
    requests: [],
    files: [file],
  };
  const params = new Proxy(given, {
    get: (own, name) => (/_id$/.test(String(name)) ? "id" : own[name]),
  });
  return [...methodsIn(client)]
    .filter(([name]) => !HELPERS.test(name))
    .map(([name, method]) => [
      name,
      [() => method(params), () => method("id", params), () => method("id", "id", params)],
    ]);
}

const notIn = (names, free) => names.filter((name) => !free.test(name));

test("of openai", async () => {
  const { refused, posted } = await sortMethods(() =>
    stainless(new OpenAI({ apiKey: "mock", adminAPIKey: "mock", maxRetries: 0 })),
  );
  const free =
    /^(admin|files|uploads|skills|vectorStores|conversations|moderations|webhooks|vaults|beta\.(assistants|agents(?!\.(sessions|automations))))\.|^(evals|beta\.threads(\.messages|\.runs)?)\.update$|^(evals|beta\.threads(\.messages)?)\.create$|\.(cancel|pause|validate|hangup|reject|refer|inputTokens\.count|(files|permissions)\.create)$|^chat\.completions\.update$|voiceConsents/;
  expect(notIn(posted, free)).toEqual([]);
  expect(refused).toEqual(
    expect.arrayContaining([
      "chat.completions.create",
      "responses.create",
      "batches.create",
      "videos.create",
      "audio.speech.create",
      "images.edit",
    ]),
  );
});

test("of @anthropic-ai/sdk", async () => {
  const { refused, posted } = await sortMethods(() =>
    stainless(new Anthropic({ apiKey: "mock", maxRetries: 0 })),
  );
  const free =
    /^(beta\.)?(organization|files|skills|agents|environments|memoryStores|tunnels|userProfiles|vaults)\.|\.(cancel|archive|pause|countTokens|resources\.\w+)$/;
  expect(notIn(posted, free)).toEqual([]);
  expect(refused).toEqual(
    expect.arrayContaining(["messages.create", "messages.batches.create", "beta.sessions.create"]),
  );
});

test.each([
  ["Gemini", { apiKey: "mock" }],
  ["Vertex", { apiKey: "mock", vertexai: true }],
])("of @google/genai, for %s", async (_name, options) => {
  const params = {
    ...{
      model: "any",
      contents: "Hi",
      prompt: "Hi",
      input: "Hi",
      name: "batches/id",
      baseModel: "any",
    },
    ...{
      src: [{ contents: "Hi" }],
      image: { imageBytes: "AA==" },
      upscaleFactor: "x2",
      referenceImages: [],
    },
    ...{
      source: { prompt: "Hi" },
      trainingDataset: { examples: [] },
      fileSearchStoreName: "fileSearchStores/id",
    },
  };
  const { refused, posted } = await sortMethods(() =>
    [...methodsIn(new GoogleGenAI(options))].map(([name, method]) => [
      name,
      [params, { model: "any", source: { prompt: "Hi" } }]
        .map((each) => () => method(each))
        .concat(() => method("id", params)),
    ]),
  );
  const free =
    /^(files|fileSearchStores|agents|credentials|environments|webhooks)\.|\.(cancel|(count|compute)Tokens|validate\w+)$/;
  expect(notIn(posted, free)).toEqual([]);
  expect(refused).toEqual(
    expect.arrayContaining([
      "models.generateContent",
      "models.generateContentStream",
      "models.embedContent",
      ...(options.vertexai ? ["models.generateVideos"] : []),
      "caches.create",
    ]),
  );
});

const { devDependencies } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url)));
const AI_SDK_PROVIDERS = Object.keys(devDependencies).filter((name) => name.startsWith("@ai-sdk/"));

/** What each kind of model is called with. A kind that is not here fails the test. */
const CALLS = {
  language: { prompt: [{ role: "user", content: [{ type: "text", text: "Hi" }] }] },
  embedding: { values: ["Hi"] },
  image: { prompt: "Hi", n: 1 },
  video: { prompt: "Hi", n: 1 },
  speech: { text: "Hi" },
  transcription: { audio: new Uint8Array(9), mediaType: "audio/wav" },
  decision: {
    state: [{ type: "text", text: "Hi" }],
    questions: { isKind: { type: "boolean", instructions: "Is it kind?" } },
  },
  reranking: { query: "Hi", documents: { type: "text", values: ["Hi"] } },
};
CALLS.extraction = {
  ...CALLS.decision,
  fields: { name: { type: "string", instructions: "Who?" } },
};
// This one only opens a socket, which Lymit cannot see.
CALLS.speechTranslation = {};
CALLS.evaluation = CALLS.decision;
CALLS.textEmbedding = CALLS.embedding;
CALLS.chat = CALLS.completion = CALLS.language;

/** These upload the recording, which is free, before they ask for its transcript. */
const UPLOADS_FIRST = ["@ai-sdk/assemblyai", "@ai-sdk/gladia"];

test.each(AI_SDK_PROVIDERS)("of %s", async (name) => {
  const exported = await import(name);
  const [, create] = Object.entries(exported).find(([key]) => /^create[A-Z]/.test(key));
  const needsHost = /compatible|open-responses|azure|baseten/.test(name);
  const address = "http://127.0.0.1:9/v1";
  const settings = {
    apiKey: "mock",
    apiToken: "mock",
    name: "mock",
    region: "us-east-1",
    ...(needsHost && { baseURL: address, url: address }),
  };
  const { refused, posted } = await sortMethods(() => {
    const provider = create(settings);
    return Object.keys(provider).flatMap((factory) => {
      const kind = /^(\w+)Model$/.exec(factory)?.[1];
      let model;
      try {
        model = kind && provider[factory]("any");
      } catch {
        // A provider throws for a kind of model that it does not have.
      }
      const methods = model
        ? [
            "doGenerate",
            "doStream",
            "doEmbed",
            "doRerank",
            "doStart",
            "doDecide",
            "doExtract",
          ].filter((each) => model[each])
        : [];
      if (model)
        expect([factory, methods.length > 0, kind in CALLS]).toEqual([factory, true, true]);
      return methods.map((method) => [
        `${factory}.${method}`,
        [() => model[method]({ ...CALLS[kind], providerOptions: {} })],
      ]);
    });
  });
  expect(posted).toEqual(UPLOADS_FIRST.includes(name) ? ["transcriptionModel.doGenerate"] : []);
  expect(refused.length + posted.length).toBeGreaterThan(0);
});
