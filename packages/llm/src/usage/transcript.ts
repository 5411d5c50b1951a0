import { estimatePrompt } from "../estimate/prompt";
import { estimateTokens } from "../estimate/text";
import { isObject, type Json, text } from "../json";
import { FORMATS } from "../providers";
import type { Format, Reading, StreamEvent } from "../providers/format";
import { generatedText } from "./generated-text";
import { readCounts, toUsage } from "./to-usage";
import { type Details, type Origin, type Usage, withDetails } from "./usage";
import { usageWithin } from "./usage-within";

/** Text is counted in pieces of about this length, and then let go. */
const TEXT_PIECE = 512;

/** An event with more characters than this holds several tokens, whatever its format promises. */
const LONGEST_TOKEN = 16;

function tokensOfEvent(generated: string): number {
  return generated.length > LONGEST_TOKEN ? estimateTokens(generated) : 1;
}

/** What is known of a response before it comes. */
export interface Source {
  /** Whether it comes straight from a provider, where no model's text can pose as usage. */
  isDirect?: boolean;
  /** The format to expect. Others are still recognised. */
  format?: Format;
}

/** Where a provider's unknown envelope may have its usage: inside it, one level down, or on top. */
function findUsage(event: Record<string, Json>): unknown {
  const places = [usageWithin(event), ...Object.values(event).map(usageWithin), event];
  return places.find((place) => readCounts(place, {}));
}

/** What the events of one response add up to. */
export class Transcript {
  format: Format | undefined;
  /** Whether any event was in a provider's envelope. */
  recognised = false;
  finished = false;
  failed = false;
  hidden = false;
  background = false;
  /** Whether any event held several tokens, or may have. */
  hasLongEvents = false;
  steps = 0;
  id: string | undefined;
  model: string | undefined;
  /** The tokens of text that was in no provider's envelope. */
  foreignTokens = 0;
  /** The usage of each response in a batch's results. */
  batchResults: Usage[] | undefined;
  details: Details = {};
  private weight = 1;
  private tracked: Json;
  private totals: Record<string, unknown> | undefined;
  private totalsAreOpening = false;
  private text = "";
  private textTokens = 0;
  private tokenEvents = 0;

  constructor(readonly source: Source) {
    this.format = source.format;
  }

  clone(): Transcript {
    return Object.assign(new Transcript(this.source), this);
  }

  /** Counts each event that `read` adds as `weight` of them, where a long stream is sampled. */
  weighted(weight: number, read: () => void): void {
    this.countText(this.text.length);
    this.weight = weight;
    read();
    this.countText(this.text.length);
    this.weight = 1;
  }

  addEvent(event: unknown): void {
    const reading = isObject(event) ? this.recognise(event) : undefined;
    if (reading) this.add(reading);
    else if (isObject(event) && (event.error || event.type === "error")) this.add({ failed: true });
    else this.addForeign(event);
    if (this.source.isDirect && isObject(event) && (!reading || event.usage || event.meta)) {
      const usage = reading?.usage ? undefined : findUsage(event);
      if (usage) this.add({ usage, model: event.model });
    }
  }

  /** Takes text or JSON that is in no provider's envelope. */
  addForeign(value: unknown): void {
    this.foreignTokens += this.weight * estimatePrompt(value).tokens;
  }

  add(reading: Reading): void {
    this.failed ||= reading.failed === true;
    this.hidden ||= reading.hidden === true;
    this.background ||= reading.background === true;
    if (reading.details) this.details = withDetails({ ...this.details }, reading.details);
    if (reading.step) this.steps++;
    this.id = text(reading.id) ?? this.id;
    this.model = text(reading.model) ?? this.model;
    if (reading.batchResults) this.addBatchResults(reading.batchResults);
    if (isObject(reading.usage) && readCounts(reading.usage, {})) {
      // Totals are overwritten, never added. Anthropic sends only the fields that changed.
      const changed = Object.entries(reading.usage).filter(([, value]) => value !== null);
      this.totals = this.totals
        ? { ...this.totals, ...Object.fromEntries(changed) }
        : reading.usage;
      this.totalsAreOpening = reading.opening === true;
    }
    const generated = reading.output === undefined ? "" : generatedText(reading.output);
    // With several choices, one can finish while others go on.
    if (reading.finished || generated) this.finished = reading.finished === true;
    if (!generated) return;
    this.hasLongEvents ||= !reading.tokenByToken || generated.length > LONGEST_TOKEN;
    if (reading.tokenByToken) this.tokenEvents += this.weight * tokensOfEvent(generated);
    this.text += generated;
    // It stops at a space, so that a word is not counted as two.
    if (this.text.length > TEXT_PIECE)
      this.countText(this.text.lastIndexOf(" ") + 1 || this.text.length);
  }

  get origin(): Origin {
    return { model: this.model, provider: this.format?.provider };
  }

  /** The latest totals, final or not. */
  get reported(): Usage | undefined {
    const usage = readCounts(this.totals, this.origin);
    return usage && withDetails(usage, this.details);
  }

  /** `completed` is whether the response came to its own end. */
  finalUsage(completed: boolean): Usage | undefined {
    return !this.totalsAreOpening && (this.finished || completed) ? this.reported : undefined;
  }

  get outputTokens(): number {
    const { tokenEvents } = this;
    const textTokens = this.textTokens + estimateTokens(this.text);
    // Counting events is exact, unless something on the way has joined or split them.
    const isTokenByToken = tokenEvents >= 0.6 * textTokens && tokenEvents <= 2 * textTokens;
    return Math.round(isTokenByToken ? tokenEvents : textTokens);
  }

  /** `outputTokens`, or less while that cannot have reached `threshold`, which spares counting the latest text. */
  outputTokensNear(threshold: number): number {
    const most = Math.max(this.tokenEvents, this.textTokens + 2 * this.text.length);
    return most < threshold ? this.textTokens : this.outputTokens;
  }

  /** The events that end this stream as if it had reached its cap. */
  lengthFinish(usage: Usage): StreamEvent[] {
    return this.format?.lengthFinish?.(this.tracked, usage) ?? [];
  }

  private recognise(event: Record<string, Json>): Reading | undefined {
    let reading = this.format?.readEvent(event);
    if (!reading) {
      const format = FORMATS.find((each) => each.readEvent(event));
      if (!format) return undefined;
      this.format = format;
      this.tracked = undefined;
      reading = format.readEvent(event);
    }
    this.recognised = true;
    this.tracked = this.format?.track?.(this.tracked, event);
    return reading;
  }

  private addBatchResults(responses: unknown[]): void {
    this.batchResults ??= [];
    for (const usage of responses.map(toUsage))
      if (usage) this.batchResults.push(withDetails(usage, { serviceTier: "batch" }));
  }

  private countText(length: number): void {
    this.textTokens += this.weight * estimateTokens(this.text.slice(0, length));
    this.text = this.text.slice(length);
  }
}
