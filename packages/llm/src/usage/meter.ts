import { ByteQueue } from "./byte-queue";
import {
  endOfEvents,
  endOfLine,
  type Framing,
  framingOf,
  type LineFraming,
  readDocument,
  readDocumentEnd,
  readEvents,
  readWholeEvents,
  startOfLastLines,
  writeEvent,
} from "./framing";
import { type Measurement, measure, type StreamMeter } from "./measurement";
import { type Source, Transcript } from "./transcript";
import type { Usage } from "./usage";

/** A stream is kept unread up to here. Beyond it, what has come is read in full and let go. */
const KEPT_BYTES = 2_000_000;
/** The most that one event or document can hold back. */
const MAX_EVENT_BYTES = 8 * 1024 * 1024;
const DOCUMENT_END_BYTES = 8192;
const UNSURE_BYTES = 65_536;
/** Usage comes in a stream's first event or its last few. */
const CLOSING_LINES = 7;
/** How much of the events between is read, to check a stream that may not be the provider's own. */
const SAMPLE_BYTES = 2048;
/** Tokens for each byte, in a stream that is nearly all text. */
const HIGHEST_DENSITY = 0.5;
/** A rough count reads this share of the bytes, and enough to get past a comment or a ping. */
const [SAMPLED_SHARE, LEAST_SAMPLE] = [1 / 32, 200];

/** Reads the first event, and a sample that is weighted to stand for the rest. */
function skim(framing: LineFraming, bytes: Uint8Array, transcript: Transcript): void {
  const opening = endOfLine(bytes, endOfLine(bytes, 0));
  readEvents(framing, bytes.subarray(0, opening), transcript);
  if (transcript.source.isDirect || opening === bytes.length) return;
  const sample = bytes.subarray(opening, endOfLine(bytes, opening + SAMPLE_BYTES));
  transcript.weighted((bytes.length - opening) / sample.length, () =>
    readEvents(framing, sample, transcript),
  );
}

/**
 * Watches a response go by, and never throws. A chunk costs only a copy: if the stream's two ends
 * give its usage, the events between are never parsed, and otherwise all are read at the end.
 */
export class Meter implements StreamMeter<Uint8Array> {
  /** What has been read and let go. */
  readonly transcript: Transcript;
  private readonly queue = new ByteQueue();
  /** A rough count, which says when a reservation must grow and is never charged. */
  private roughTokens = 0;
  /** The bytes at the end of the stream that it does not cover yet. */
  private unsampled = 0;
  private knownFraming: Framing | undefined;
  /** The part of one event that was left in the queue when room was last made. */
  private leftOver = 0;
  private readsAtOnce = false;
  private isTruncated = false;
  private isBroken = false;

  /** With `isPlainText`, the body is never taken for events, whatever it looks like. */
  constructor(
    private readonly contentType: string,
    source: Source & { isPlainText?: boolean } = {},
  ) {
    this.transcript = new Transcript(source);
    if (source.isPlainText) this.knownFraming = "text";
  }

  push(chunk: Uint8Array): void {
    this.safely(() => {
      this.queue.push(chunk);
      this.unsampled += chunk.length;
      if (this.readsAtOnce) this.catchUp();
      if (this.queue.length > Math.min(this.leftOver + KEPT_BYTES, MAX_EVENT_BYTES))
        this.makeRoom();
    });
  }

  outputTokens(threshold: number): number {
    // It reads only when the bytes so far could have reached the figure that matters.
    if (!this.readsAtOnce && this.roughTokens + this.unsampled * HIGHEST_DENSITY >= threshold)
      this.safely(() => this.sample());
    return this.readsAtOnce ? this.transcript.outputTokensNear(threshold) : this.roughTokens;
  }

  countExactly(): void {
    this.readsAtOnce = true;
    this.safely(() => this.catchUp());
  }

  cut(chunk: Uint8Array, usageOf: (soFar: Measurement) => Usage): Uint8Array[] | undefined {
    const end = chunk.length - this.queue.length;
    if (end < 0 || this.transcript.finished) return undefined;
    const usage = usageOf(measure(this.transcript, false));
    const ending = [chunk.subarray(0, end)];
    this.safely(() => {
      for (const event of this.transcript.lengthFinish(usage))
        ending.push(writeEvent(this.framing, event, this.transcript));
    });
    return ending.filter(({ length }) => length > 0);
  }

  finish(completed: boolean): Measurement {
    const measurement = this.safely(() => this.readRest(completed));
    this.queue.clear();
    return measurement ?? { usage: undefined, isDoubtful: false, transcript: this.transcript };
  }

  private get framing(): Framing {
    const framing = this.knownFraming ?? framingOf(this.contentType, this.queue.bytes);
    // Blank lines look like a document, and so do JSON lines until the second begins.
    if (framing !== "document" || this.queue.length > UNSURE_BYTES) this.knownFraming = framing;
    return framing;
  }

  /** After an error, the rest of the response passes unread. */
  private safely<Result>(work: () => Result): Result | undefined {
    try {
      return this.isBroken ? undefined : work();
    } catch {
      this.isBroken = true;
      return undefined;
    }
  }

  /** Reads the latest events, which stand for all since the last sample. */
  private sample(): void {
    const { framing, unsampled, queue } = this;
    if (framing === "frames") return this.countExactly();
    if (framing !== "sse" && framing !== "lines") return;
    const fresh = queue.bytes.subarray(Math.max(queue.length - unsampled, 0));
    const end = endOfEvents(framing, fresh);
    if (end === 0) return;
    const before = Math.max(Math.min(end - LEAST_SAMPLE, end * (1 - SAMPLED_SHARE)), 0);
    const start = endOfEvents(framing, fresh.subarray(0, before));
    const sampled = new Transcript(this.transcript.source);
    readEvents(framing, fresh.subarray(start, end), sampled);
    // Events of several tokens vary too much in size for one to stand for the others.
    if (sampled.hasLongEvents) return this.countExactly();
    this.roughTokens += (sampled.outputTokens * end) / (end - start);
    this.unsampled = fresh.length - end;
  }

  private catchUp(): void {
    const { queue } = this;
    if (queue.length === 0 || this.framing === "document") return;
    queue.drop(readWholeEvents(this.framing, queue.bytes, this.transcript));
  }

  private readRest(completed: boolean): Measurement {
    const { transcript, framing } = this;
    let { bytes } = this.queue;
    if (framing === "document" && !this.isTruncated)
      return measure(transcript, completed, readDocument(bytes, transcript));
    if (framing === "document") readDocumentEnd(bytes, transcript);
    else if (framing === "frames") this.catchUp();
    else {
      // The half of an event that was cut off is not somebody's text.
      if (!completed && framing !== "text") bytes = bytes.subarray(0, endOfEvents("lines", bytes));
      const skimmed = transcript.clone();
      const closing = startOfLastLines(bytes, CLOSING_LINES);
      skim(framing, bytes.subarray(0, closing), skimmed);
      readEvents(framing, bytes.subarray(closing), skimmed);
      const quick = measure(skimmed, completed);
      if (quick.usage && skimmed.finished) return quick;
      readEvents(framing, bytes, transcript);
    }
    return measure(transcript, completed);
  }

  private makeRoom(): void {
    const { queue, framing, transcript } = this;
    // Text has no events to wait for the end of.
    if (framing === "text") {
      readEvents(framing, queue.bytes, transcript);
      queue.clear();
    } else this.catchUp();
    if (queue.length > MAX_EVENT_BYTES || (this.isTruncated && framing === "document")) {
      queue.drop(queue.length - DOCUMENT_END_BYTES);
      this.isTruncated = true;
    }
    this.leftOver = this.unsampled = queue.length;
    this.roughTokens = transcript.outputTokens;
  }
}
