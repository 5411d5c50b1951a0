import { type Json, text } from "../json";
import { usageWithin } from "../usage/usage-within";
import { aiSdkModel, trackOpenParts } from "./ai-sdk-model";
import type { Format, Reading } from "./format";

const SILENT_EVENTS = /^(start|abort|finish-step|(tool-input|tool-output|source|data)-.+)$/;

/** The AI SDK's UI message stream. Its text and reasoning parts are the model's own. */
export const aiSdkUi: Format = {
  readEvent(event) {
    const { type, messageMetadata: metadata } = event;
    const reading = aiSdkModel.readEvent(event);
    if (reading) return reading;
    if (type === "start-step") return { step: true };
    if (type !== "finish" && type !== "message-metadata")
      return SILENT_EVENTS.test(text(type) ?? "") ? {} : undefined;
    return {
      usage: event.totalUsage ?? usageWithin(metadata) ?? metadata,
      finished: type === "finish",
    };
  },

  track: trackOpenParts,

  lengthFinish: (open = []) =>
    [...open, { type: "finish-step" }, { type: "finish", finishReason: "length" }, "[DONE]"].map(
      (data) => ({ data }),
    ),
};

/** A line of the AI SDK 4's data stream, such as `0:"Hello"`. */
export function readDataStreamPart(code: string, value: Json): Reading {
  if (code === "0" || code === "g") return { output: value };
  if (code === "c") return { output: value?.argsTextDelta };
  return code === "d"
    ? { usage: value?.usage, finished: true }
    : { failed: code === "3", step: code === "f" };
}
