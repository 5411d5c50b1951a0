// Providers with no format of their own to read: those that imitate OpenAI, and makers of media.

import { text } from "../json";
import type { Provider } from "./provider";

const [givesUsageUnasked, makesMedia] = [true, true];

/** Makers of media give no usage, so a call that names no model is priced under the maker's name. */
const maker = (provider: Provider): Provider => ({
  modelOf: (url, body) => text(body?.model_id) ?? url.searchParams.get("model") ?? provider.name,
  makesMedia,
  ...provider,
});
const modelOf = ({ pathname }: URL) => pathname.replace(/^\/(v1\/)?/, "");

export const OTHERS: Provider[] = [
  {
    name: "mistral",
    hosts: /(api|codestral)\.mistral\.ai/,
    sdk: /mistral-client-typescript/,
    // Its conversations run a model, unlike OpenAI's.
    free: /\/(agents|libraries)(\/|$)/,
    givesUsageUnasked,
  },
  {
    name: "xai",
    hosts: /(?!management)([\w-]+\.)?api\.x\.ai/,
    models: [[/grok-(3-mini|[4-9])(?!.*non-reasoning)/, { reasons: true }]],
  },
  { name: "groq", hosts: /api\.groq\.com/, sdk: /Groq\/JS/, givesUsageUnasked },
  { name: "deepseek", hosts: /api\.deepseek\.com/, givesUsageUnasked },
  { name: "perplexity", hosts: /api\.perplexity\.ai/, sdk: /Perplexity\/JS/, givesUsageUnasked },
  { name: "together", hosts: /api\.together\.(xyz|ai)/, sdk: /Together\/JS/, givesUsageUnasked },
  { name: "fireworks", hosts: /api\.fireworks\.ai/, givesUsageUnasked },
  { name: "cerebras", hosts: /api\.cerebras\.ai/, sdk: /Cerebras\/JS/, givesUsageUnasked },
  { name: "cloudflare", hosts: /api\.cloudflare\.com\/client\/v4\/accounts\/[^/]+\/ai\/(run|v1)/ },
  { name: "alibaba", hosts: /dashscope(-\w+)?\.aliyuncs\.com/ },
  { name: "baseten", hosts: /(inference|[\w-]+\.api)\.baseten\.co/ },
  { name: "bytedance", hosts: /ark\.[\w-]+\.(bytepluses|volces)\.com/ },
  { name: "deepinfra", hosts: /api\.deepinfra\.com/ },
  { name: "huggingface", hosts: /router\.huggingface\.co/ },
  { name: "minimax", hosts: /api\.minimaxi?\.(com|io)/ },
  { name: "moonshotai", hosts: /api\.moonshot\.(ai|cn)/ },
  { name: "v0", hosts: /api\.v0\.dev\/v1\/chat/ },
  { name: "voyageai", hosts: /api\.voyageai\.com/ },
  { name: "zai", hosts: /api\.z\.ai|open\.bigmodel\.cn/ },
  maker({ name: "assemblyai", hosts: /api\.assemblyai\.com/ }),
  { name: "bfl", hosts: /api(\.\w+)?\.bfl\.ai/, modelOf, makesMedia },
  maker({ name: "deepgram", hosts: /api\.deepgram\.com\/v\d\/(listen|speak|read)/ }),
  maker({ name: "elevenlabs", hosts: /api\.elevenlabs\.io/, free: /\/feedback$/ }),
  { name: "fal", hosts: /(queue\.)?fal\.run/, modelOf, makesMedia },
  maker({ name: "gladia", hosts: /api\.gladia\.io/ }),
  maker({ name: "hume", hosts: /api\.hume\.ai/ }),
  maker({ name: "lmnt", hosts: /api\.lmnt\.com/ }),
  maker({ name: "luma", hosts: /api\.lumalabs\.ai/ }),
  maker({ name: "prodia", hosts: /inference\.prodia\.com/ }),
  { name: "replicate", hosts: /api\.replicate\.com/, makesMedia },
  maker({ name: "revai", hosts: /api\.rev\.ai/ }),
];
