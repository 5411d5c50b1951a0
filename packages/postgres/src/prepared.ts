import type { Connection } from "./drivers";
import { sqlStateOf } from "./errors";

type Send = (
  ...statement: Parameters<Connection["send"]>
) => Promise<[rows: unknown[][], announcedBackend: number | undefined]>;

/** A prepared statement that is not there, as after `DISCARD ALL`, or is there already. Neither has run. */
const NOT_KEPT = ["26000", "42P05"];

const keepsStatements = new WeakMap<object, boolean>();

/**
 * A pooler in transaction mode may not keep prepared statements. It announces a process id of its
 * own, so a client whose statements run in the announced process has no such pooler before it.
 */
export function preparingIfDirect(client: object, send: Send): Connection["send"] {
  return async (text, values, name) => {
    const isDirect = keepsStatements.get(client);
    if (name && isDirect) {
      try {
        return (await send(text, values, name))[0];
      } catch (error) {
        if (!NOT_KEPT.includes(sqlStateOf(error) ?? "")) throw error;
        keepsStatements.set(client, false);
      }
    }
    const [rows, backend] = await send(text, values);
    if (name && isDirect === undefined)
      keepsStatements.set(client, backend === Number(rows[0]?.at(-1)));
    return rows;
  };
}
