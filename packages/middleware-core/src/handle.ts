import type { Bill, Fetch } from "@lymit/llm";
import {
  currentScopes,
  globalFetch,
  meterFetch,
  OutgoingRequest,
  type Scope,
} from "@lymit/llm/internal";
import type { Result } from "@lymit/sdk";
import { toResult, type Verdict } from "@lymit/sdk/internal";
import { type Fields, type Item, rateLimitFields } from "./headers";
import type { HeaderForm } from "./options";

/** What a handler gets from the middleware. */
export interface LymitHandle extends Bill {
  /** One for each limit, in the order listed, from every middleware so far. */
  readonly results: Result[];
  /** The output that was reserved, to pass to the model. Undefined with no token limit. */
  readonly maxOutputTokens: number | undefined;
  /** Aborts when the client leaves, or when Lymit ends the response for lack of budget. */
  readonly signal: AbortSignal;
  /** For a provider's SDK. Each call is reserved, metered, and cancelled if the client leaves. */
  readonly fetch: Fetch;
}

const EMPTY = [] as const;

/** One request's state, shared by stacked middleware. Little is made until a handler asks for it. */
export class Handle implements LymitHandle {
  /** That of the innermost middleware with a token limit. */
  scope: Scope | undefined;
  maxOutputTokens: number | undefined;
  private items: readonly Item[] = EMPTY;
  private shown: readonly Item[] = EMPTY;
  private forms: readonly HeaderForm[] = EMPTY;
  private controller: AbortController | undefined;

  /** `watchClient` is asked, at most once, to call back when the client leaves. */
  constructor(private readonly watchClient: (onLeave: () => void) => void) {}

  get results(): Result[] {
    return this.items.map(({ verdict }) => toResult(verdict));
  }

  get signal(): AbortSignal {
    if (!this.controller) {
      this.controller = new AbortController();
      this.watchClient(() => this.abort());
    }
    return this.controller.signal;
  }

  get fetch(): Fetch {
    return (input, init) => {
      const { scope, signal: clientSignal } = this;
      const around = currentScopes();
      // A queue that requests share can run a call under another request's scope.
      const scopes = scope && !around.includes(scope) ? scope.chain : around;
      return meterFetch(scopes, new OutgoingRequest(input, init), {
        send: globalFetch,
        clientSignal,
      });
    };
  }

  get report(): Bill["report"] {
    return (usage, options) => {
      if (this.scope) this.scope.report(usage, options);
      // With no scope to take it, a rejection would go unhandled.
      else if (usage instanceof Promise) usage.catch(() => {});
    };
  }

  get charge(): Bill["charge"] {
    return (amount) => this.scope?.charge(amount);
  }

  /** Nobody will read any more of the answer. */
  abort(): void {
    this.controller ??= new AbortController();
    this.controller.abort();
  }

  /** Takes one middleware's verdicts. Its header forms then serve for those before it too. */
  add(items: Item[], forms: readonly HeaderForm[]): void {
    this.items = this.items.length > 0 ? [...this.items, ...items] : items;
    if (forms.length === 0) return;
    this.shown = this.shown.length > 0 ? [...this.shown, ...items] : items;
    this.forms = this.forms.length > 0 ? [...new Set([...this.forms, ...forms])] : forms;
  }

  /** Shows the verdicts that refused a model call, in place of those that admitted the request. */
  showRefusals(verdicts: Verdict[]): void {
    this.shown = this.shown.map((item) => {
      const { namespace } = item.verdict.policy;
      const verdict = verdicts.find(({ policy }) => policy.namespace === namespace);
      return verdict ? { ...item, verdict } : item;
    });
  }

  fields(): Fields {
    return rateLimitFields(this.shown, this.forms);
  }
}
