import type { Hono } from "hono";

const TYPES: Record<string, string> = {
  html: "text/html",
  js: "text/javascript",
  css: "text/css",
  svg: "image/svg+xml",
};
const PAGES: Record<string, string> = { "index.html": "/", "lab.html": "/lab" };

const SECURITY = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  "cross-origin-opener-policy": "same-origin",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

/** The dashboard and the lab. They hold no data, so they need no token. */
export function mountPages(app: Hono, files: Record<string, string>): void {
  for (const [path, body] of Object.entries(files)) {
    const headers = {
      ...SECURITY,
      "content-type": `${TYPES[path.slice(path.lastIndexOf(".") + 1)]}; charset=utf-8`,
      // An asset's name holds its hash.
      "cache-control": path in PAGES ? "no-cache" : "public, max-age=31536000, immutable",
    };
    app.get(PAGES[path] ?? `/${path}`, (c) => c.body(body, 200, headers));
  }
  app.get("/lab/", (c) => c.redirect(`../lab${new URL(c.req.url).search}`));
}
