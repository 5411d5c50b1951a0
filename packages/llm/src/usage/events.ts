import { isObject, type Json, walk } from "../json";
import { usageWithin } from "./usage";

/** What one event, or one whole response, in a provider's own envelope says. */
export interface Reading {
  /** Where its generated text is, at any depth. */
  output?: unknown;
  /** Running totals, in the provider's own terms. */
  usage?: unknown;
  /** The totals are a first guess, and count for nothing if no others follow. */
  opening?: boolean;
  /** Generation is over, so the totals are final. */
  finished?: boolean;
  failed?: boolean;
  /** The model is reasoning, and shows at most a summary of it. */
  hidden?: boolean;
  /** Another call to the model begins, and reads the prompt again. */
  step?: boolean;
  /** This format sends about one token in each event. */
  tokenByToken?: boolean;
  model?: unknown;
}

/** OpenAI chat and all that imitates it. */
function readChat(event: Json): Reading {
  const choices: Json[] = event.choices;
  return {
    output: choices.map((choice) => choice?.delta ?? choice?.message ?? choice?.text),
    usage: event.usage ?? event.x_groq?.usage,
    finished:
      choices.length === 0
        ? isObject(event.usage)
        : choices.some((choice) => choice?.finish_reason),
    failed: isObject(event.error),
    tokenByToken: true,
    model: event.model,
  };
}

function readResponsesEvent({ type, response, item, delta }: Json): Reading {
  return {
    output: type.endsWith(".delta") && !/audio\.|image/.test(type) ? delta : undefined,
    usage: response?.usage,
    finished: /^response\.(completed|incomplete|failed)$/.test(type),
    failed: type === "response.failed",
    hidden: item?.type === "reasoning",
    tokenByToken: true,
    model: response?.model,
  };
}

/** Their events that carry nothing generated. */
const SILENT_EVENTS =
  /^(ping|start|abort|file|message_stop|content_block_stop|finish-step|(message|content|citation|text|reasoning|tool-call)-(start|end)|(tool-input|tool-output|source|data)-.+)$/;

/** Anthropic, Cohere v2 and the AI SDK's UI message stream, which all name an event by `type`. */
function readTyped(event: Json): Reading | undefined {
  switch (event.type) {
    case "message":
      return Array.isArray(event.content)
        ? { output: event.content, usage: event.usage, finished: true, model: event.model }
        : undefined;
    case "message_start":
      return { usage: event.message?.usage, opening: true, model: event.message?.model };
    case "content_block_start":
      return { hidden: /thinking/.test(event.content_block?.type) };
    case "content_block_delta":
    case "content-delta":
    case "tool-plan-delta":
    case "tool-call-delta":
      return { output: event.delta };
    case "message_delta":
      return { usage: event.usage, finished: true };
    case "message-end":
      return { usage: event.delta?.usage, finished: true };
    case "text-delta":
    case "reasoning-delta":
    case "tool-input-delta":
      return { output: event.delta ?? event.inputTextDelta ?? event.text ?? event.textDelta };
    case "start-step":
      return { step: true };
    case "reasoning-start":
      return { hidden: true };
    case "finish":
    case "message-metadata":
      return {
        usage: event.totalUsage ?? usageWithin(event.messageMetadata) ?? event.messageMetadata,
        finished: event.type === "finish",
      };
    case "error":
      return { failed: true };
    default:
      return SILENT_EVENTS.test(event.type) ? {} : undefined;
  }
}

/** Cohere v1's stream, and Gemini's Interactions stream. */
function readByEventType(event: Json): Reading {
  const usage = event.response?.meta ?? event.interaction?.usage;
  return {
    output: event.event_type === "text-generation" ? event.text : event.delta,
    usage,
    finished: isObject(usage),
  };
}

function readBedrock(event: Json): Reading | undefined {
  if (isObject(event.usage) && (event.metrics || event.stopReason)) {
    return { output: event.output, usage: event.usage, finished: true };
  }
  if (typeof event.contentBlockIndex === "number")
    return { output: event.delta, hidden: isObject(event.delta?.reasoningContent) };
  return event.stopReason || (event.role === "assistant" && !event.content) ? {} : undefined;
}

/** Undefined for JSON in no provider's envelope, which a model could have written itself. */
export function readEvent(event: Json): Reading | undefined {
  if (!isObject(event)) return undefined;
  if (Array.isArray(event.choices)) return readChat(event);
  if (typeof event.type === "string") {
    return event.type.startsWith("response.") ? readResponsesEvent(event) : readTyped(event);
  }
  if (
    Array.isArray(event.candidates) ||
    (event.usageMetadata && (event.modelVersion || event.promptFeedback))
  ) {
    const candidates: Json[] = Array.isArray(event.candidates) ? event.candidates : [];
    const finished = candidates.some((candidate) => candidate?.finishReason);
    return {
      output: candidates.map((candidate) => candidate?.content),
      usage: event.usageMetadata,
      finished,
      model: event.modelVersion,
    };
  }
  if (event.object === "response" || event.object === "interaction" || event.object === "list") {
    const output = event.output ?? event.outputs ?? event.steps;
    return {
      output,
      usage: event.usage,
      finished: isObject(event.usage),
      hidden: true,
      model: event.model,
    };
  }
  if (typeof event.event_type === "string") return readByEventType(event);
  // Ollama.
  if (typeof event.model === "string" && (typeof event.done === "boolean" || event.embeddings)) {
    const finished = event.done !== false;
    return {
      output: [event.message, event.response, event.thinking],
      usage: finished ? event : undefined,
      finished,
      tokenByToken: true,
      model: event.model,
    };
  }
  // Cohere, not streamed.
  if (
    typeof event.finish_reason === "string" &&
    (event.usage?.billed_units || event.usage?.tokens || event.meta)
  ) {
    return {
      output: event.message ?? event.text,
      usage: event.usage ?? event.meta,
      finished: true,
    };
  }
  return event.error ? { failed: true } : readBedrock(event);
}

/** A line of the AI SDK 4's data stream, such as `0:"Hello"`. */
export function readDataStreamPart(code: string, value: Json): Reading {
  if (code === "0" || code === "g") return { output: value };
  if (code === "c") return { output: value?.argsTextDelta };
  return code === "d"
    ? { usage: value?.usage, finished: true }
    : { failed: code === "3", step: code === "f" };
}

const TEXT_FIELDS = new Set([
  "",
  "content",
  "text",
  "refusal",
  "reasoning",
  "reasoning_content",
  "thinking",
  "arguments",
  "partial_json",
  "tool_plan",
  "input",
  "transcript",
]);

/** The generated text in a reading's `output`. */
export function textOf(output: unknown): string {
  let text = "";
  walk(output, (value, key) => {
    if (typeof value === "string" && TEXT_FIELDS.has(key)) text = value + text;
    // OpenRouter repeats the reasoning there, and tool results are input.
    return (
      key !== "reasoning_details" &&
      !(isObject(value) && /_result$/.test(typeof value.type === "string" ? value.type : ""))
    );
  });
  return text;
}
