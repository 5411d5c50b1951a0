import type { ScriptInput } from "../codec";

export type RunCommand = "fCall" | "evalSha" | "eval";

export interface Address {
  host: string;
  port: number;
}

/** What the two client libraries have in common. */
export interface Connection {
  readonly isCluster: boolean;
  /** Whether it would go on writing to a primary that Sentinel has replaced. */
  readonly missesFailovers: boolean;
  /** Whether it has been closed, or has given up, and will not connect again. */
  isClosed(): boolean;
  /** Whether it has lost its connection, and is keeping commands until it has another. */
  isOffline(): boolean;
  /** `code` is a function's name, a script's hash, or a script. */
  run(command: RunCommand, code: string, input: ScriptInput): Promise<Buffer>;
  /** On every primary. */
  loadLibrary(library: string): Promise<unknown>;
  /** Another with the same settings, perhaps to another node. An empty host means the same one. */
  duplicate(address?: Address): OwnConnection;
}

/** A connection that Lymit made, and so must open and close. */
export interface OwnConnection extends Connection {
  connect(): Promise<unknown>;
  close(): void;
}

/** A node that gives its address as a number has a certificate for the cluster's name. */
export function serverName(host: string, address: Address): string | undefined {
  const isNumeric = (name: string) => /^[\d.]*$|:/.test(name);
  return [address.host, host].find((name) => !isNumeric(name));
}

export const ignore = () => {};

export interface Emitter {
  once(event: string, listener: () => void): unknown;
  off(event: string, listener: () => void): unknown;
}

/** What ends an attempt to connect. To listen for `error` would hide it from an app that does not. */
const OUTCOMES = ["ready", "close", "reconnecting", "end"];

/** A client with no offline queue refuses commands while it connects, so they wait here for the outcome. */
export function untilConnected(client: Emitter, isConnecting: () => boolean) {
  let outcome: Promise<void> | undefined;
  return <Reply>(send: () => Promise<Reply>): Promise<Reply> => {
    if (!isConnecting()) return send();
    outcome ??= new Promise((resolve) => {
      function end(): void {
        for (const event of OUTCOMES) client.off(event, end);
        outcome = undefined;
        resolve();
      }
      for (const event of OUTCOMES) client.once(event, end);
    });
    return outcome.then(send);
  };
}
