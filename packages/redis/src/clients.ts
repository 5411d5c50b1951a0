import { LymitError } from "@lymit/sdk";
import { invalid } from "@lymit/sdk/engine";
import type { ScriptInput } from "./codec";
import { SCRIPT, SCRIPT_SHA } from "./script.generated";

/** A client or a cluster, from `ioredis` or from `redis`. */
export type RedisClient = { callBuffer: unknown } | { withTypeMapping: unknown };

interface IoRedis {
  isCluster: boolean;
  callBuffer(command: string, args: (string | number | Buffer)[]): Promise<Buffer>;
}

type NodeRedisEval = (
  script: string,
  input: { keys: string[]; arguments: Buffer[] },
) => Promise<Buffer>;

interface NodeRedis {
  withTypeMapping(mapping: Record<number, unknown>): {
    eval: NodeRedisEval;
    evalSha: NodeRedisEval;
  };
}

export interface ScriptRunner {
  isCluster: boolean;
  run(input: ScriptInput): Promise<Buffer>;
}

type Evaluate = (input: ScriptInput, bySha: boolean) => Promise<Buffer>;

const RESP_BULK_STRING = 36;

function ioRedisEval(client: IoRedis): Evaluate {
  return ({ keys, request }, bySha) =>
    client.callBuffer(bySha ? "evalsha" : "eval", [
      bySha ? SCRIPT_SHA : SCRIPT,
      keys.length,
      ...keys,
      request,
    ]);
}

function nodeRedisEval(client: NodeRedis): Evaluate {
  const binary = client.withTypeMapping({ [RESP_BULK_STRING]: Buffer });
  return ({ keys, request }, bySha) => {
    const input = { keys, arguments: [request] };
    return bySha ? binary.evalSha(SCRIPT_SHA, input) : binary.eval(SCRIPT, input);
  };
}

/** The client's own error is left out, because ioredis attaches the keys to it. */
function storeError(error: unknown): LymitError {
  const message = error instanceof Error ? error.message : String(error);
  // Redis's own errors begin with a code in capitals, such as OOM or READONLY.
  const fromRedis = /^[A-Z]{3,} /.test(message);
  return new LymitError(fromRedis ? "internal" : "network_error", `Redis failed: ${message}`);
}

export function scriptRunner(client: RedisClient): ScriptRunner {
  const isIoRedis = "callBuffer" in Object(client);
  if (!isIoRedis && !("withTypeMapping" in Object(client))) {
    throw invalid("redisStore's client", client, "a client of ioredis or of redis 5 or later");
  }
  const evaluate = isIoRedis ? ioRedisEval(client as IoRedis) : nodeRedisEval(client as NodeRedis);
  return {
    isCluster: isIoRedis ? (client as IoRedis).isCluster : "masters" in client,
    async run(input) {
      try {
        return await evaluate(input, true);
      } catch (error) {
        if (!String(error).includes("NOSCRIPT")) throw storeError(error);
        return evaluate(input, false).catch((again) => Promise.reject(storeError(again)));
      }
    },
  };
}
