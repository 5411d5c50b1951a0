import { Miniflare } from "miniflare";

await new Miniflare({
  modules: true,
  script: "export default { fetch: () => new Response() }",
  cf: false,
}).ready;
console.log("Ready");
