import type { Ending } from "../budget/cost";
import { ModelCall } from "../budget/model-call";
import type { StreamWatcher } from "../budget/relay";
import { concatBytes } from "../encoding";
import { pastCall } from "../estimate/call";
import type { Endpoint } from "../providers/format";
import { limitsToCharge } from "../scope/context";
import type { Scope } from "../scope/scope";
import { Meter } from "../usage/meter";

/** Charges the result of a background response or a batch, once, whichever process fetches it. */
export function watchResult(
  scopes: readonly Scope[],
  { id, isFile, isLines = isFile, format }: Endpoint,
  type: string,
): StreamWatcher<Uint8Array> {
  const limits = limitsToCharge(scopes);
  const meter = new Meter(isLines ? "application/jsonl" : type, { isDirect: true, format });
  // A batch's results add up, so none of them can be skipped.
  meter.countExactly();
  function end(ending: Ending): void {
    const { usage, transcript } = meter.finish(true);
    const { failed, finished, outputTokens, batchResults } = transcript;
    const isOver = !isFile && ((usage && finished) || (failed && outputTokens === 0));
    for (const scope of scopes) scope.isPresumed = false;
    if (batchResults ? ending !== "completed" : !isOver) return;
    const call = new ModelCall(scopes, limits, pastCall("other"));
    scopes[0]?.correct(call, batchResults ?? (usage ? [usage] : []), id, isFile);
  }
  return { chunk: (bytes) => void meter.push(bytes), end };
}

/** Settles a call whose answer is plain text by what that text tells of its size. */
export function watchText(
  call: ModelCall,
  unitsOfText: NonNullable<Endpoint["unitsOfText"]>,
): StreamWatcher<Uint8Array> {
  const chunks: Uint8Array[] = [];
  return {
    chunk: (bytes) => void chunks.push(bytes.slice()),
    end(ending) {
      const { details = {} } = call.estimate;
      const answer = new TextDecoder().decode(concatBytes(chunks.splice(0)));
      if (ending === "completed") Object.assign(details, unitsOfText(answer, details));
      call.end(undefined, ending);
    },
  };
}
