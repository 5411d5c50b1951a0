// The chat route, in the parts that every framework shares.

import { Lymit } from "@lymit/sdk";
import { createParser } from "eventsource-parser";
import { flexibleOn } from "./stores.mjs";

const PLENTY = 1e11;
const QUESTION = "Could you explain how the tides work, and why there are two of them each day? ";

/** Each of these is one token, so that a stream's text agrees with its usage. */
const WORDS = QUESTION.match(/\w+/g);

export const BODY = JSON.stringify({
  model: "gpt-4o",
  stream: true,
  stream_options: { include_usage: true },
  messages: [{ role: "user", content: QUESTION.repeat(25) }],
});

/** An OpenAI stream as it arrives: one event to a chunk, and usage at the end. */
export function chunksOf(tokens) {
  const envelope = {
    id: "chatcmpl-0123456789abcdefghijklmnopqrs",
    object: "chat.completion.chunk",
    created: 1_800_000_000,
    model: "gpt-4o-2024-08-06",
    service_tier: "default",
    system_fingerprint: "fp_0123456789",
  };
  const events = Array.from({ length: tokens }, (_, index) => ({
    ...envelope,
    choices: [
      {
        index: 0,
        delta: { content: ` ${WORDS[index % WORDS.length]}` },
        logprobs: null,
        finish_reason: null,
      },
    ],
    usage: null,
  }));
  events.push({
    ...envelope,
    choices: [],
    usage: { prompt_tokens: 100, completion_tokens: tokens },
  });
  return events.map((event) => new TextEncoder().encode(`data: ${JSON.stringify(event)}\n\n`));
}

/** How many tokens the answer has. */
export const ANSWERS = [20, 500];

/** A provider in this process, so that the network's time hides nothing. */
export function providerOf(tokens = 20) {
  const events = chunksOf(Number(tokens));
  return async () => {
    let sent = 0;
    const pull = (controller) =>
      sent < events.length ? controller.enqueue(events[sent++]) : controller.close();
    return new Response(new ReadableStream({ pull }), {
      headers: { "content-type": "text/event-stream" },
    });
  };
}

export function askModel(send, question, omitsUsage) {
  if (omitsUsage) question.stream_options = undefined;
  return send("http://127.0.0.1/v1/chat/completions", {
    method: "POST",
    body: JSON.stringify(question),
  });
}

const teamOf = (user) => `team${user.at(-1)}`;

/** The middleware's options. `userOf` is given the framework's own arguments. */
export function chatLimits(
  store,
  userOf,
  requestsAnHour = PLENTY,
  lymit = new Lymit({ store, failMode: "closed", timeout: "10s" }),
) {
  const window = (name, length, limit = PLENTY) =>
    lymit.namespace(name, { algorithm: "fixedWindow", limit, window: length });
  return {
    identify(request) {
      const user = userOf(request);
      return { user, workspace: teamOf(user) };
    },
    limits: [
      { namespace: window("requests", "1h", requestsAnHour) },
      { namespace: lymit.namespace("streams", { algorithm: "concurrency", limit: PLENTY }) },
      { namespace: window("daily", "1d"), cost: "tokens" },
      { namespace: window("pool", "1mo"), by: "workspace", cost: "tokens" },
    ],
  };
}

/** Four `consume` calls in turn, every event parsed for usage, and three `reward` calls. */
export async function glue(url) {
  const make = flexibleOn(url);
  const limiters = [];
  for (const keyPrefix of ["requests", "streams", "daily", "pool"])
    limiters.push(await make({ keyPrefix, points: PLENTY, duration: 3600 }));
  const [requests, streams, daily, pool] = limiters;
  return async (user, bodyLength) => {
    const held = Math.ceil(bodyLength / 4) + 4096;
    await requests.consume(user);
    await streams.consume(user);
    await daily.consume(user, held);
    await pool.consume(teamOf(user), held);
    let used = held;
    const decoder = new TextDecoder();
    const parser = createParser({
      onEvent({ data }) {
        const { usage } = JSON.parse(data);
        if (usage) used = usage.prompt_tokens + usage.completion_tokens;
      },
    });
    return {
      see: (chunk) => parser.feed(decoder.decode(chunk, { stream: true })),
      settle: () =>
        Promise.all([
          streams.reward(user),
          daily.reward(user, held - used),
          pool.reward(teamOf(user), held - used),
        ]),
    };
  };
}

/** The same response, seen by the glue on its way. */
export function watchedBy({ see, settle }, response) {
  const watcher = new TransformStream({
    transform(chunk, controller) {
      see(chunk);
      controller.enqueue(chunk);
    },
    flush: settle,
  });
  return new Response(response.body.pipeThrough(watcher), response);
}
