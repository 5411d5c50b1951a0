import { estimateTokenCount } from "tokenx";

/** Scripts that tokenx undercounts, fitted to the o200k tokenizer. */
const languageConfigs = [
  // Armenian, Hebrew, Arabic and Georgian.
  { pattern: /[\u0530-\u06ff\u10a0-\u10ff]/, averageCharsPerToken: 3.2 },
  // Devanagari.
  { pattern: /[\u0900-\u097f]/u, averageCharsPerToken: 3.3 },
  // The other scripts of South and South-East Asia, and Ethiopic.
  { pattern: /[\u0900-\u0eff\u1000-\u109f\u1200-\u137f\u1780-\u17ff]/u, averageCharsPerToken: 2.8 },
  { pattern: /[\u0400-\u04ff]/, averageCharsPerToken: 4.8 },
  // Turkish and Vietnamese.
  { pattern: /[ığşİ\u1ea0-\u1ef9]/, averageCharsPerToken: 3.5 },
  // Hashes, ids and pasted base64.
  { pattern: /^(?=[a-z]{0,40}\d)(?=\d{0,40}[a-z])[a-z\d]{12}/i, averageCharsPerToken: 1.55 },
];

/** tokenx counts a run of white space as one token, however long it is. */
const MOST_CHARACTERS_PER_TOKEN = 16;

/** Longer text is estimated from evenly spaced slices, so that its cost stays flat. */
const READ_WHOLE_UP_TO = 16_384;
const SLICE = 256;

function count(text: string): number {
  return Math.max(
    estimateTokenCount(text, { languageConfigs }),
    Math.ceil(text.length / MOST_CHARACTERS_PER_TOKEN),
  );
}

export function estimateTokens(text: string): number {
  if (text.length <= READ_WHOLE_UP_TO) return count(text);
  const slices = READ_WHOLE_UP_TO / SLICE;
  let sample = "";
  for (let index = 0; index < slices; index++) {
    const start = Math.floor((index * text.length) / slices);
    sample += text.slice(start, start + SLICE);
  }
  return Math.round((count(sample) * text.length) / sample.length);
}
