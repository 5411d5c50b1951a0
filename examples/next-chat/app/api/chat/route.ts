import { createOpenAI } from "@ai-sdk/openai";
import { withLymit } from "@lymit/middleware-next";
import { convertToModelMessages, streamText } from "ai";
import { chatLimits } from "../../../lib/limits";

export const POST = withLymit(async (request, { lymit }) => {
  const { messages } = await request.json();
  const result = streamText({
    model: createOpenAI({ fetch: lymit.fetch }).chat("gpt-4o-mini"),
    messages: await convertToModelMessages(messages),
    maxOutputTokens: lymit.maxOutputTokens,
    abortSignal: lymit.signal,
  });
  return result.toUIMessageStreamResponse();
}, chatLimits);
