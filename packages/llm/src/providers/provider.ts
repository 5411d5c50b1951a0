import type { Json } from "../json";
import type { Format } from "./format";

export interface ModelTraits {
  /** Whether it reasons out of sight unless told not to. */
  reasons?: boolean;
  /** The most tokens that it can write. */
  maxOutput?: number;
}

/** Who serves calls, and how to tell. All of its POSTs are billed, but for those that are `free`. */
export interface Provider {
  /** The model of a call whose body has no `model`. */
  modelOf?(url: URL, body: Json): string | undefined;
  name: string;
  /** Matches its host, and as much of the path as sets it apart from other services there. */
  hosts?: RegExp;
  /** Matches the `User-Agent` of its SDK, which may be pointed at any host. */
  sdk?: RegExp;
  /** How it writes an error. Default OpenAI's way. */
  format?: Format;
  /** The paths of its own that cost nothing. */
  free?: RegExp;
  /** Whether a body only stops work that is under way, which a spent budget must not prevent. */
  onlyStops?(body: Json): boolean;
  /** It makes images, video or speech, and does not bill by the token. */
  makesMedia?: boolean;
  /** Its chat streams have usage without being asked. */
  givesUsageUnasked?: boolean;
  /** The response header that says `HIT` when it has answered from its cache. */
  cacheHeader?: string;
  /** What its models do, by their names. The first that matches counts. */
  models?: [RegExp, ModelTraits][];
}
