import {
  type Address,
  type Connection,
  type Emitter,
  ignore,
  serverName,
  untilConnected,
} from "./connection";

type Arguments = (string | number)[];

export interface IoRedis extends Emitter {
  isCluster: boolean;
  status: string;
  /** The only sign of a `disconnect()` that came while it was reconnecting. */
  manuallyClosing?: boolean;
  options: {
    host: string;
    tls?: object;
    sentinels?: unknown;
    failoverDetector?: boolean;
    enableAutoPipelining?: boolean;
    enableOfflineQueue?: boolean;
  };
  nodes?(role: "master"): IoRedis[];
  callBuffer(command: string, args: Arguments): Promise<Buffer>;
  pipeline(commands: [string, string, Arguments][]): { exec(): Promise<[[Error | null, Buffer]]> };
  duplicate(...overrides: object[]): IoRedis;
  on(event: "error", listener: () => void): IoRedis;
  connect(): Promise<unknown>;
  disconnect(): void;
}

const COMMAND_NAMES = { fCall: "fcall", evalSha: "evalsha", eval: "eval" };

/** Auto-pipelining loses the name of the command in ioredis 5, and leaves a pipeline alone. */
async function callInPipeline(client: IoRedis, command: string, args: Arguments): Promise<Buffer> {
  const [[error, reply]] = await client.pipeline([["callBuffer", command, args]]).exec();
  if (error) throw error;
  return reply;
}

function call(client: IoRedis, command: string, args: Arguments): Promise<Buffer> {
  return client.options.enableAutoPipelining
    ? callInPipeline(client, command, args)
    : client.callBuffer(command, args);
}

function duplicate(client: IoRedis, address: Address | undefined): IoRedis {
  const overrides = { lazyConnect: true, enableAutoPipelining: false, failoverDetector: true };
  if (client.isCluster) return client.duplicate([], overrides);
  if (!address) return client.duplicate(overrides);
  const { host, tls } = client.options;
  return client.duplicate({
    ...overrides,
    host: address.host || host,
    port: address.port,
    tls: tls && { servername: serverName(host, address), ...(typeof tls === "object" && tls) },
  });
}

export function throughIoRedis(client: IoRedis): Connection {
  const isConnecting = () =>
    client.options.enableOfflineQueue === false && client.status.startsWith("connect");
  const whenConnected = untilConnected(client, isConnecting);
  return {
    isCluster: client.isCluster,
    missesFailovers: Boolean(client.options.sentinels) && !client.options.failoverDetector,
    isClosed: () => client.status === "end" || client.manuallyClosing === true,
    isOffline: () => client.status === "reconnecting" || client.status === "connecting",
    run: (command, code, { keys, settings, request }) =>
      whenConnected(() =>
        call(client, COMMAND_NAMES[command], [code, keys.length, ...keys, settings, request]),
      ),
    loadLibrary(library) {
      const nodes = client.nodes?.("master") ?? [client];
      return Promise.all(nodes.map((node) => call(node, "function", ["LOAD", "REPLACE", library])));
    },
    duplicate(address) {
      const own = duplicate(client, address).on("error", ignore);
      return {
        ...throughIoRedis(own),
        connect: () => own.connect(),
        close: () => own.disconnect(),
      };
    },
  };
}
