import { ByteQueue } from "./byte-queue";
import { type Framing, framingOf, readBytes, readDocumentEnd, readFrames } from "./framing";
import { Transcript } from "./transcript";
import type { Usage } from "./usage";

/** A stream is kept unread up to here. Beyond it, the older part is sampled and let go. */
const KEPT_BYTES = 512 * 1024;
/** The most that one event or document can hold back. */
const MAX_EVENT_BYTES = 8 * 1024 * 1024;
const DOCUMENT_END_BYTES = 8192;
/** Usage comes in a stream's first event or its last few. */
const OPENING_BYTES = 2048;
const CLOSING_LINES = 12;
const SAMPLED_SHARE = 1 / 8;
const NEWLINE = 10;

/** Reported tokens are believed unless what was seen is this many times more, and then some. */
const DOUBT_FACTOR = 4;
const DOUBT_MARGIN = 32;
const CHARACTERS_PER_TOKEN = 4;

export interface Measurement {
  /** Final, and in a provider's own envelope. */
  usage: Usage | undefined;
  /** Whether that usage is far below the output seen, as it would be if a model had written it. */
  doubtful: boolean;
  /** Whether it came as a stream whose text can be counted. */
  countable: boolean;
  transcript: Transcript;
}

function lineEndFrom(bytes: Uint8Array, from: number): number {
  return bytes.indexOf(NEWLINE, Math.floor(from)) + 1 || bytes.length;
}

function startOfLastLines(bytes: Uint8Array, lines: number): number {
  let at = bytes.length;
  for (let line = 0; line < lines && at > 0; line++) at = bytes.lastIndexOf(NEWLINE, at - 1);
  return at > 0 ? at + 1 : 0;
}

/**
 * Watches a response go by. A chunk costs only a copy: if the stream's two ends give its usage,
 * the events between are sampled as a check, and otherwise all are read once it is over.
 */
export class Meter {
  private readonly queue = new ByteQueue();
  private readonly transcript = new Transcript();
  private framing: Framing | undefined;
  private tidyAt = KEPT_BYTES;
  private truncated = false;
  private broken = false;

  constructor(private readonly contentType: string) {}

  /** Never throws. */
  push(chunk: Uint8Array): void {
    if (this.broken) return;
    try {
      this.queue.push(chunk);
      if (this.queue.length > this.tidyAt) this.makeRoom();
    } catch {
      this.broken = true;
    }
  }

  /** `whole` is whether the response came to its own end. Never throws. */
  finish(whole: boolean): Measurement {
    try {
      if (!this.broken) return this.measure(whole);
    } catch {
      // Falls to a format that nothing is known about.
    }
    return { usage: undefined, doubtful: false, countable: false, transcript: this.transcript };
  }

  private measure(whole: boolean): Measurement {
    const { bytes } = this.queue;
    const { transcript } = this;
    const framing = this.framing ?? framingOf(this.contentType, bytes);
    let prose = 0;
    if (framing === "frames") {
      readFrames(bytes, transcript);
    } else if (framing === "document") {
      if (this.truncated) readDocumentEnd(bytes, transcript);
      else prose = readBytes(framing, bytes, transcript);
    } else {
      const skimmed = transcript.clone();
      const closing = startOfLastLines(bytes, CLOSING_LINES);
      const read = this.sample(framing, bytes.subarray(0, closing), skimmed, 0);
      readBytes(framing, bytes.subarray(closing), skimmed);
      const quick = judge(skimmed, whole, true, 0);
      if (read === closing || (quick.usage && !quick.doubtful && skimmed.finished)) return quick;
      readBytes(framing, bytes, transcript);
    }
    return judge(transcript, whole, framing !== "document", prose);
  }

  /** Reads the opening and a `share` more, weighted to stand for the rest. Returns the bytes read. */
  private sample(
    framing: "sse" | "lines",
    bytes: Uint8Array,
    transcript: Transcript,
    share: number,
  ): number {
    const opening = lineEndFrom(bytes, OPENING_BYTES);
    const sampled = lineEndFrom(bytes, opening + Math.max(share * bytes.length, OPENING_BYTES));
    readBytes(framing, bytes.subarray(0, opening), transcript);
    if (sampled === opening) return sampled;
    transcript.countText();
    transcript.weight = (bytes.length - opening) / (sampled - opening);
    readBytes(framing, bytes.subarray(opening, sampled), transcript);
    transcript.countText();
    transcript.weight = 1;
    return sampled;
  }

  private makeRoom(): void {
    const { queue, transcript } = this;
    this.framing ??= framingOf(this.contentType, queue.bytes);
    if (this.framing === "frames") {
      const read = readFrames(queue.bytes, transcript);
      if (read < 0) this.broken = true;
      else queue.drop(0, read);
    } else if (this.framing !== "document") {
      const closing = startOfLastLines(queue.bytes, CLOSING_LINES);
      this.sample(this.framing, queue.bytes.subarray(0, closing), transcript, SAMPLED_SHARE);
      queue.drop(0, closing);
    }
    if (queue.length > MAX_EVENT_BYTES || (this.truncated && this.framing === "document")) {
      queue.drop(0, queue.length - DOCUMENT_END_BYTES);
      this.truncated = true;
    }
    this.tidyAt = queue.length + KEPT_BYTES;
  }
}

function judge(
  transcript: Transcript,
  whole: boolean,
  streamed: boolean,
  prose: number,
): Measurement {
  const usage = transcript.finalUsage(whole);
  const foreignTokens = transcript.foreign / CHARACTERS_PER_TOKEN;
  const exceeds = (seen: number, reported: number) => seen > DOUBT_FACTOR * reported + DOUBT_MARGIN;
  const doubtful =
    usage !== undefined &&
    ((exceeds(transcript.outputSeen, usage.outputTokens) &&
      transcript.outputSeen > usage.totalTokens) ||
      exceeds(foreignTokens + prose / CHARACTERS_PER_TOKEN, usage.totalTokens));
  const countable =
    streamed &&
    transcript.recognised &&
    !exceeds(foreignTokens, transcript.outputSeen + DOUBT_MARGIN);
  return { usage, doubtful, countable, transcript };
}
