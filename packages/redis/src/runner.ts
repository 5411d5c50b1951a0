import type { Connection } from "./clients/connection";
import type { ScriptInput } from "./codec";
import { fail, messageOf } from "./errors";
import {
  FUNCTION_NAME,
  LIBRARY,
  QUERIES,
  QUERIES_SHA,
  SCRIPT,
  SCRIPT_SHA,
} from "./script.generated";

/** How long to keep to the script after Redis has refused the function. */
const RETRY_FUNCTION_AFTER = 60_000;

const NOT_LOADED = /function not found/i;
const NOT_AVAILABLE =
  /^(?!.*CROSSSLOT).*fcall|(unknown|unsupported) command|not (allowed|supported)/i;

/** One that failed midway may have saved its reply, which the script would then repeat. */
function functionNeverRan(message: string): boolean {
  const cameFromInside = message.includes("user_function");
  return !cameFromInside && (NOT_LOADED.test(message) || NOT_AVAILABLE.test(message));
}

/**
 * Runs the engine as a Redis function, which is defined once. Where functions are missing or
 * forbidden, the same code runs as a script, which defines itself again on every call.
 */
export class Runner {
  private scriptUntil: number | undefined;
  private sourcesSent = 0;

  constructor(private readonly connection: Connection) {}

  run<Result>(input: ScriptInput, read: (reply: Buffer) => Result): Promise<Result> {
    // A full Redis refuses a function at once, but a script only when it writes.
    if (input.isDryRun || input.isQuery || this.keepsToScript)
      return this.runScript(input).then(read);
    return this.connection.run("fCall", FUNCTION_NAME, input).then(read, (error) => {
      const message = messageOf(error);
      if (!functionNeverRan(message)) fail(error);
      if (!this.keepsToScript) {
        this.scriptUntil = Date.now() + RETRY_FUNCTION_AFTER;
        // If it cannot be loaded, the script goes on serving.
        if (NOT_LOADED.test(message)) this.load().catch(() => {});
      }
      return this.runScript(input).then(read);
    });
  }

  private get keepsToScript(): boolean {
    return this.scriptUntil !== undefined && Date.now() < this.scriptUntil;
  }

  private async load(): Promise<void> {
    await this.connection.loadLibrary(LIBRARY);
    this.scriptUntil = undefined;
  }

  private async runScript(input: ScriptInput): Promise<Buffer> {
    const { sourcesSent } = this;
    try {
      return await this.connection.run("evalSha", input.isQuery ? QUERIES_SHA : SCRIPT_SHA, input);
    } catch (error) {
      if (!String(error).includes("NOSCRIPT")) fail(error);
      // The source is large, so calls that miss it together send it once, and the rest follow it.
      if (this.sourcesSent !== sourcesSent) return this.runScript(input);
      this.sourcesSent++;
      return this.connection.run("eval", input.isQuery ? QUERIES : SCRIPT, input).catch(fail);
    }
  }
}
