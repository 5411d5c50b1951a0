import type { OnSettle, OnUsage, Price, RequestEstimate } from "@lymit/llm";
import type { Duration, Namespace, Override, Tags } from "@lymit/sdk";
import type { Refusal } from "@lymit/sdk/internal";

export type MaybePromise<Value> = Value | Promise<Value>;

/** The object is an ObjectId or a UUID of MongoDB's. */
export type Id = string | number | bigint | { toHexString(): string } | null | undefined;

interface Standing {
  tier?: string | null;
  /** The day and time on which billing months begin. */
  anchor?: Date | number | null;
  /** An IANA name, for windows of whole days or months. */
  timeZone?: string | null;
}

export interface Identity extends Standing {
  user?: Id;
  /** Kept with each entry of a namespace that has `history`. */
  tags?: Tags | null;
  /** An id shares the user's tier, anchor and zone. Give an object where the team has its own. */
  workspace?: Id | ({ id: Id } & Standing);
}

/** `Args` is what the framework gives a handler: its context, or its request. */
export interface Limit<Args extends unknown[]> {
  namespace: Namespace;
  /** Whose count to use. Default `"user"`. */
  by?: "user" | "workspace" | "tier" | "ip" | ((...args: Args) => MaybePromise<Id>);
  /** Default 1. `"tokens"` reserves an estimate, and settles when the response ends. */
  cost?: number | "tokens" | ((...args: Args) => MaybePromise<number>);
  /** For `cost: "tokens"`: turns usage into this budget's units. Default the total. */
  price?: Price;
  /** Numbers for this request alone, such as a ceiling that grows with a team's seats. */
  override?: (...args: Args) => MaybePromise<Override | undefined>;
  /** Keeps it out of the headers, `tokensLeft` and the text of refusals. */
  hidden?: boolean;
  /** How long a request may wait for room, before it is refused. */
  wait?: Duration;
  /** Holds the cost, and gives it back if this is false of the response's status. */
  countIf?: (status: number) => boolean;
}

export type HeaderForm = "draft-12" | "draft-11" | "draft-7" | "draft-6" | "legacy";

export interface Settings<Args extends unknown[]> {
  identify?: (...args: Args) => MaybePromise<Identity | null | undefined>;
  /** Return true to let a request through, uncounted. */
  skip?: (...args: Args) => MaybePromise<boolean>;
  /** Your own 429. The RateLimit and Retry-After fields are added to it. */
  onLimit?: (...args: [...Args, refusal: Refusal]) => unknown;
  /** Default `"draft-11"`. */
  headers?: HeaderForm | readonly HeaderForm[] | false;
  /** How many proxies are in front of the app, or their addresses and CIDR ranges. */
  trustProxy?: number | string | readonly string[];
  /** Replaces the estimate that `cost: "tokens"` reserves. */
  estimate?: (...args: Args) => MaybePromise<number | RequestEstimate>;
  /** The output to reserve beside the prompt. Default 4,096. */
  outputAllowance?: number;
  /** A larger request to a route with a token limit gets 413. Default 32 MiB. */
  maxBodyBytes?: number;
  /** Told of each model call. */
  onUsage?: OnUsage;
  /** Told what each token limit was charged. */
  onSettle?: OnSettle;
}

/**
 * A list of limits that pass or fail together, or one limit written at the top level.
 * The absent fields are not `never`, with which an app that is not `strict` gets the wrong half.
 */
export type Options<Args extends unknown[]> = Settings<Args> &
  (
    | ({ limits: readonly Limit<Args>[] } & { [Field in keyof Limit<Args>]?: undefined })
    | (Limit<Args> & { limits?: undefined })
  );

/** How the core reads a framework's request. */
export interface Adapter<Args extends unknown[]> {
  method(...args: Args): string;
  header(args: Args, name: string): string | null | undefined;
  /** The address at the other end of the socket, if the framework tells. */
  peerAddress(...args: Args): string | undefined;
  /** The address that the platform in front saw, if it tells the framework and not by a header. */
  platformAddress?(...args: Args): string | undefined;
  /** The client's address where `trustProxy` is not set, if the framework has a way to tell. */
  trustedAddress?(...args: Args): string | undefined;
  /** Whether there is a body that nothing has read yet. */
  hasUnreadBody(...args: Args): boolean;
  /**
   * The body as it came, or as the app's parser left it. The handler must still be able to read
   * it. Throws `BodyTooLargeError`.
   */
  body(args: Args, maxBytes: number): MaybePromise<unknown>;
  /** Keeps a serverless host running until this is done. False if the framework has no way to. */
  keepAlive?(args: Args, work: Promise<unknown>): boolean;
  /** Whether the request came through AWS Lambda. */
  isOnLambda?(...args: Args): boolean;
}
