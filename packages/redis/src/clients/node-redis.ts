import {
  type Address,
  type Connection,
  type Emitter,
  ignore,
  type RunCommand,
  serverName,
  untilConnected,
} from "./connection";

type Run = (code: string, input: { keys: string[]; arguments: string[] }) => Promise<Buffer>;

/** A client, a cluster or a Sentinel client. */
export interface NodeRedis extends Emitter {
  isOpen: boolean;
  isReady?: boolean;
  masters?: unknown[];
  options?: { disableOfflineQueue?: boolean; socket?: { host?: string; tls?: boolean } };
  nodeClient(node: unknown): NodeRedis | Promise<NodeRedis>;
  functionLoad(library: string, options: { REPLACE: boolean }): Promise<unknown>;
  withCommandOptions(options: object): Record<RunCommand, Run>;
  duplicate(overrides?: object): NodeRedis;
  on(event: "error", listener: () => void): NodeRedis;
  connect(): Promise<unknown>;
  destroy(): unknown;
}

const RESP_BULK_STRING = 36;

function duplicate(client: NodeRedis, address: Address | undefined): NodeRedis {
  if (!address) return client.duplicate();
  const { host = "localhost", ...socket } = client.options?.socket ?? {};
  const tls = socket.tls && { servername: serverName(host, address) };
  return client.duplicate({
    url: undefined,
    socket: { ...tls, ...socket, host: address.host || host, port: address.port },
  });
}

function withBinaryReplies(client: NodeRedis) {
  // Its own timeout would take a stall of the app for one of Redis.
  const options = { typeMapping: { [RESP_BULK_STRING]: Buffer }, timeout: undefined };
  const view = client.withCommandOptions(options);
  // Version 5's Sentinel client ignores them, and its `withTypeMapping` changes the app's client.
  if ("getSentinelNode" in client)
    Object.defineProperty(view, "commandOptions", { value: options });
  return view;
}

export function throughNodeRedis(client: NodeRedis): Connection {
  const binary = withBinaryReplies(client);
  const isConnecting = () =>
    client.options?.disableOfflineQueue === true && client.isOpen && !client.isReady;
  const whenConnected = untilConnected(client, isConnecting);
  return {
    isCluster: "masters" in client,
    missesFailovers: false,
    isClosed: () => !client.isOpen,
    isOffline: () => client.isReady === false,
    run: (command, code, { keys, settings, request }) =>
      whenConnected(() => binary[command](code, { keys, arguments: [settings, request] })),
    loadLibrary(library) {
      const nodes = client.masters?.map((node) => client.nodeClient(node)) ?? [client];
      return Promise.all(
        nodes.map(async (node) => (await node).functionLoad(library, { REPLACE: true })),
      );
    },
    duplicate(address) {
      const own = duplicate(client, address).on("error", ignore);
      // It throws, or rejects, if it is closed already.
      const destroy = async () => own.destroy();
      return {
        ...throughNodeRedis(own),
        connect: () => own.connect(),
        close: () => void destroy().catch(ignore),
      };
    },
  };
}
