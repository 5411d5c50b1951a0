import { readFileSync } from "node:fs";
import { countTokens } from "gpt-tokenizer";
import { expect, test } from "vitest";
import { estimateRequest } from "../index";

const asChat = (content) => ({ model: "gpt-4o", messages: [{ role: "user", content }] });

const TEXTS = {
  English:
    "The harbour was quiet that morning, and the fishermen were mending their nets before the weather turned. Nobody expected the letter to arrive so soon.",
  German:
    "Der Hafen war an diesem Morgen ruhig, und die Fischer flickten ihre Netze, bevor das Wetter umschlug. Niemand erwartete, dass der Brief so früh ankommen würde.",
  Russian:
    "В то утро в гавани было тихо, и рыбаки чинили сети, пока погода не испортилась. Никто не ожидал, что письмо придёт так скоро.",
  Arabic:
    "كان الميناء هادئًا في ذلك الصباح، وكان الصيادون يصلحون شباكهم قبل أن يتغير الطقس. لم يتوقع أحد أن تصل الرسالة بهذه السرعة.",
  Hindi:
    "उस सुबह बंदरगाह शांत था, और मछुआरे मौसम बदलने से पहले अपने जाल ठीक कर रहे थे। किसी को उम्मीद नहीं थी कि चिट्ठी इतनी जल्दी आ जाएगी।",
  Thai: "เช้าวันนั้นท่าเรือเงียบสงบ และชาวประมงกำลังซ่อมอวนก่อนที่อากาศจะเปลี่ยน ไม่มีใครคาดคิดว่าจดหมายจะมาถึงเร็วขนาดนี้",
  Chinese: "那天早上港口很安静，渔民们趁天气还没变坏修补渔网。谁也没想到那封信会来得这么快。",
  Japanese:
    "その朝、港は静かで、漁師たちは天気が崩れる前に網を直していた。手紙がこんなに早く届くとは誰も思っていなかった。",
  Korean:
    "그날 아침 항구는 조용했고 어부들은 날씨가 나빠지기 전에 그물을 손질하고 있었다. 편지가 그렇게 빨리 도착할 줄은 아무도 몰랐다.",
  Amharic: "በዚያ ጠዋት ወደቡ ጸጥ ያለ ነበር፣ ዓሣ አጥማጆቹም የአየሩ ሁኔታ ከመቀየሩ በፊት መረባቸውን እየጠገኑ ነበር።",
  "a gene": Array.from(
    { length: 900 },
    (_, index) => "ACGT"[((index * index * 31) % 251) % 4],
  ).join(""),
  code: readFileSync(new URL("../usage/meter.ts", import.meta.url), "utf8"),
  "pasted base64": Buffer.from(
    Array.from({ length: 900 }, (_, index) => (index * index * 31 + index) % 251),
  ).toString("base64"),
};

test.each(Object.entries(TEXTS))(
  "%s is within a quarter of the o200k tokenizer, short or long",
  (_name, text) => {
    for (const sample of [text, `${text}\n`.repeat(Math.ceil(100_000 / text.length))]) {
      const ratio = estimateRequest(sample).inputTokens / countTokens(sample);
      expect(ratio).toBeGreaterThan(0.75);
      expect(ratio).toBeLessThan(1.25);
    }
  },
);

const picture = "iVBORw0KGgo".repeat(50_000);
test.each([
  [
    "OpenAI chat",
    asChat([{ type: "image_url", image_url: { url: `data:image/png;base64,${picture}` } }]),
  ],
  [
    "OpenAI chat, by URL",
    asChat([{ type: "image_url", image_url: { url: "https://example.com/a.png" } }]),
  ],
  [
    "OpenAI Responses",
    {
      input: [
        {
          role: "user",
          content: [{ type: "input_image", image_url: `data:image/png;base64,${picture}` }],
        },
      ],
    },
  ],
  [
    "Anthropic",
    asChat([{ type: "image", source: { type: "base64", media_type: "image/png", data: picture } }]),
  ],
  [
    "Gemini",
    {
      contents: [
        { role: "user", parts: [{ inlineData: { mimeType: "image/png", data: picture } }] },
      ],
    },
  ],
  ["Bedrock", asChat([{ image: { format: "png", source: { bytes: picture } } }])],
  [
    "a tool's result",
    asChat([
      {
        type: "tool-result",
        output: { value: [{ type: "media", mediaType: "image/png", data: picture }] },
      },
    ]),
  ],
  ["MCP", asChat([{ mimeType: "image/webp", data: "A".repeat(300_000) }])],
  ["an app's own field", { messages: [{ role: "user", screenshot: picture }] }],
  ["Ollama", { messages: [{ role: "user", images: [picture] }] }],
  [
    "the AI SDK",
    {
      messages: [
        {
          role: "user",
          parts: [
            { type: "file", mediaType: "image/png", url: `data:image/png;base64,${picture}` },
          ],
        },
      ],
    },
  ],
])("an image for %s is a flat amount", (_name, body) => {
  expect(estimateRequest(body).inputTokens).toBe(1604);
  expect(estimateRequest(body, { mediaTokens: 85 }).inputTokens).toBe(89);
});

test.each([
  [{ max_tokens: 10, n: 3 }, 30],
  [{ max_tokens: 10, max_completion_tokens: 20 }, 20],
  [{ max_output_tokens: 5 }, 5],
  [{ generationConfig: { maxOutputTokens: 7, candidateCount: 2 } }, 14],
  [{ inferenceConfig: { maxTokens: 9 } }, 9],
  [{ options: { num_predict: -1 } }, undefined],
  [{ max_tokens: "lots" }, undefined],
  [{ max_tokens: 1e300, n: 1e300 }, 1e12],
])("the cap of %j is %j", (body, cap) => {
  expect(estimateRequest(body).maxOutputTokens).toBe(cap);
});

const prose = "word ".repeat(5000);
test.each([
  ["a system prompt", { system: prose }],
  ["a tool's description", { tools: [{ name: "t", description: prose }] }],
  ["a field of the app's own", { question: { text: prose } }],
  ["a field that is usually a setting", { user: prose }],
  ["a text document", asChat([{ type: "document", source: { type: "text", data: prose } }])],
  [
    "a message that claims to be an image",
    { messages: [{ role: "user", type: "image", content: prose }] },
  ],
  ["a field named like an image", { image: prose }],
  ["JSON text with a BOM", `\uFEFF${JSON.stringify(asChat(prose))}`],
  ["bytes that are not JSON", new TextEncoder().encode(`{${prose}`)],
  [
    "a string that only begins like a data URL",
    { prompt: `data:;base64,${"A".repeat(600)} ${prose}` },
  ],
  ["millions of empty objects", `[${"{},".repeat(3e6)}{}]`],
  ["deep nesting", `${"[".repeat(50_000)}"${prose}"${"]".repeat(50_000)}`],
])("text in %s is counted", (_name, body) => {
  expect(estimateRequest(body).inputTokens).toBeGreaterThan(4500);
});

test.each([undefined, null, 5, {}, []])("%j is no tokens", (body) => {
  expect(estimateRequest(body)).toEqual({ inputTokens: 0 });
});
