// A mock of the providers' APIs on loopback. It keeps the true bill, generates at its own pace
// whether or not anyone reads, and refuses what real ones refuse.

import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { listen } from "../http.js";
import { APIS } from "./apis.js";
import { refusalOf } from "./rules.js";

const WORDS = "the mock model writes one short word for each token that it bills".split(" ");
const TICK = 10;

const countWords = (text) => text.match(/\S+/g)?.length ?? 0;

function promptTokens(prompt, countText, key = "text") {
  if (typeof prompt === "string")
    return key === "role" ? 4 : /text|content/.test(key) ? countText(prompt) : 0;
  const entries = Array.isArray(prompt)
    ? prompt.map((part) => [key, part])
    : Object.entries(prompt ?? {});
  return entries.reduce((sum, [name, part]) => sum + promptTokens(part, countText, name), 0);
}

function sendJson(response, status, body) {
  // So that a script's failure is retried at once.
  response.writeHead(status, { "content-type": "application/json", "retry-after-ms": "1" });
  response.end(JSON.stringify(body));
}

const toText = (events) =>
  events
    .map(
      ({ name, data }) =>
        `${name ? `event: ${name}\n` : ""}data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`,
    )
    .join("");

/** Thinks and then writes, until the answer is whole or the caller has gone. */
async function generate(call, api, response, defaultRate) {
  const { say = 20, think = 0, stallAfter, rate = defaultRate } = call.script;
  const length = api.generates === false ? 0 : Math.min(think + say, call.cap ?? Infinity);
  call.isCut = length < think + say;
  let [elapsed, tickedAt] = [TICK, Date.now()];
  while (call.output < length && !response.destroyed) {
    // A pause of the machine that runs the tests is not time in which a model generates.
    elapsed += Math.min(Date.now() - tickedAt, 3 * TICK);
    tickedAt = Date.now();
    if (call.output === stallAfter) return stall(call, response);
    const due = Math.min(length, stallAfter ?? Infinity, Math.ceil((rate * elapsed) / 1000));
    call.thought = Math.min(due, think);
    call.output = Math.max(call.output, call.thought);
    let events = "";
    while (call.output < due) {
      const size = Math.min(api.step ?? 1, due - call.output);
      const text = Array.from(
        { length: size },
        () => ` ${WORDS[call.output++ % WORDS.length]}`,
      ).join("");
      call.text += text;
      if (call.streams) events += toText(api.delta(call, text));
    }
    if (events) response.write(events);
    if (call.output < length && call.output !== stallAfter) await sleep(TICK);
  }
}

/** Some hosts notice that a client has left only when something is written to it. */
async function stall(call, response) {
  const pings =
    call.streams && call.script.pings && setInterval(() => response.write(": wait\n\n"), 25);
  await once(response, "close");
  clearInterval(pings);
}

/**
 * A call's `x-script` header, or else `scriptFor(call)`, may give its `user`, how much to `say` and
 * to `think`, the `stored` input, a `cacheWrite`, a number of `tools` to call, a `tpm` limit, an
 * error `status`, a number of tries that `fail` first, a `rate`, or to stall after some output.
 */
export async function startProvider({
  rate = 1e6,
  countText = countWords,
  scriptFor = () => ({}),
} = {}) {
  const calls = [];

  async function answer(request, response) {
    const { headers } = request;
    const path = request.url.split("?")[0];
    const raw = await buffer(request);
    const [name, api] = Object.entries(APIS).find(([, each]) => each.path.test(path)) ?? [];
    if (!api) {
      const queued = calls.find(({ id }) => path.endsWith(`/responses/resp_${id}`));
      return sendJson(response, 200, queued ? APIS.responses.whole(queued) : { id: "free" });
    }
    const body = JSON.parse(raw);
    const { prompt, ...settings } = api.read(body, { path, headers });
    const call = {
      id: `mock${calls.length}`,
      api: name,
      path,
      headers,
      raw,
      body,
      model: body.model,
      streams: body.stream,
      ...settings,
    };
    calls.push(
      Object.assign(call, {
        at: Date.now(),
        input: 0,
        output: 0,
        thought: 0,
        text: "",
        isOver: false,
      }),
    );
    call.script = headers["x-script"] ? JSON.parse(headers["x-script"]) : scriptFor(call);
    const input = promptTokens(prompt, countText) + (call.script.stored ?? 0);
    const fails = Number(headers["x-stainless-retry-count"]) < call.script.fail;
    call.refusal = fails ? [500, "The mock provider failed."] : refusalOf({ ...call, input });
    try {
      if (call.refusal)
        return sendJson(response, call.refusal[0], api.error(call.refusal[1], call.refusal[0]));
      call.input = input;
      if (call.streams)
        response
          .writeHead(200, { "content-type": "text/event-stream" })
          .write(toText(api.open(call)));
      await generate(call, api, response, rate);
      if (call.streams) response.end(toText(api.close(call)));
      else sendJson(response, 200, body.background ? api.queued(call) : api.whole(call));
    } finally {
      call.isOver = true;
    }
  }

  const server = await listen((request, response) =>
    answer(request, response).catch((error) => response.destroy(error)),
  );
  const callsOf = (user) =>
    calls.filter(({ script }) => user === undefined || script?.user === user);
  return {
    ...server,
    calls,
    callsOf,
    /** What the provider would charge, in tokens. */
    bill: (user) => callsOf(user).reduce((sum, { input, output }) => sum + input + output, 0),
  };
}

/** The headers that script a call. */
export const scripted = (script) => ({ "x-script": JSON.stringify(script) });
