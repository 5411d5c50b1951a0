import type { LymitErrorCode } from "@lymit/sdk";
import type { ActionInput, ActionName, ActionOutput } from "./actions";

export type ErrorCode = LymitErrorCode | "invalid_admin_token" | "not_found" | "store_unavailable";

export class AdminError extends Error {
  override name = "AdminError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export type AdminClient = <Name extends ActionName>(
  name: Name,
  input: ActionInput<Name>,
) => Promise<ActionOutput<Name>>;

export interface AdminOptions {
  baseUrl: string;
  adminToken: string;
  /** In ms. Default a minute. */
  timeout?: number;
  /** Default the global `fetch`. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

/**
 * A typed caller of a server's admin routes.
 *
 * @example
 * const admin = adminClient({ baseUrl, adminToken });
 * await admin("overrides/set", { namespace: "api", identifier: "vip", numbers: { limit: 5000 } });
 */
export function adminClient({
  baseUrl,
  adminToken,
  timeout = 60_000,
  fetch: send,
}: AdminOptions): AdminClient {
  const token = adminToken.trim();
  return async (name, input) => {
    // Otherwise fetch would refuse it, in a message that quotes it.
    if (!/^[!-~]+$/.test(token))
      throw new AdminError("invalid_admin_token", "That is not an admin token.");
    let response: Response;
    try {
      response = await (send ?? fetch)(`${baseUrl.replace(/\/$/, "")}/admin/v1/${name}`, {
        method: "POST",
        headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
        body: JSON.stringify(input),
        redirect: "manual",
        signal: AbortSignal.timeout(timeout),
      });
    } catch {
      throw new AdminError("network_error", `Could not reach a Lymit server at ${baseUrl}.`);
    }
    const body = (await response.json().catch(() => undefined)) as
      | { error?: { code: ErrorCode; message: string } }
      | undefined;
    if (response.ok && body) return body as never;
    const {
      code = "internal",
      message = `${baseUrl} answered ${response.status}, and not as Lymit does.`,
    } = body?.error ?? {};
    throw new AdminError(code, message);
  };
}
