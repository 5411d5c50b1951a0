import type { Transcript } from "./transcript";
import type { Usage } from "./usage";

/** Reported tokens are believed unless what was seen is this many times more, and then some. */
const DOUBT_FACTOR = 4;
const DOUBT_MARGIN = 32;

/** What a response showed by the time that it ended. */
export interface Measurement {
  /** Its final usage, if it gave any that can be believed. */
  usage: Usage | undefined;
  /** Whether its figures are far below the output seen, as they would be if a model had written them. */
  isDoubtful: boolean;
  transcript: Transcript;
}

/** Reads a stream of bytes, or of the AI SDK's parts, as it goes by. */
export interface StreamMeter<Chunk> {
  push(chunk: Chunk): void;
  /** The output so far. Until `countExactly`, it is rough, and may lag while far below `threshold`. */
  outputTokens(threshold: number): number;
  /** From now on, every event is read as it comes. */
  countExactly(): void;
  /**
   * What to send in place of the latest `chunk`, to end the stream as the provider would at its
   * cap. Undefined if no event ends in that chunk, or the answer is over. Call `countExactly` first.
   */
  cut(chunk: Chunk, usageOf: (soFar: Measurement) => Usage): Chunk[] | undefined;
  /** Reads what is kept, and lets it go. `completed` is whether the response came to its own end. */
  finish(completed: boolean): Measurement;
}

function exceeds(seen: number, reported: number): boolean {
  return seen > DOUBT_FACTOR * reported + DOUBT_MARGIN;
}

/** `proseTokens` is any text of a document, which may be outside the fields that hold output. */
export function measure(transcript: Transcript, completed: boolean, proseTokens = 0): Measurement {
  const usage = transcript.finalUsage(completed);
  if (!usage || transcript.source.isDirect) return { usage, isDoubtful: false, transcript };
  const { outputTokens, foreignTokens } = transcript;
  const isDoubtful =
    (exceeds(outputTokens, usage.outputTokens) && outputTokens > usage.totalTokens) ||
    exceeds(foreignTokens + proseTokens, usage.totalTokens);
  return { usage: isDoubtful ? undefined : usage, isDoubtful, transcript };
}
