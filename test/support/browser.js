import { chromium } from "playwright-core";
import { findProgram } from "./find-program.js";

export function launchBrowser() {
  return chromium.launch({
    executablePath: findProgram("chromium"),
    // Real browsers have it, and it brings back pages that were left.
    ignoreDefaultArgs: ["--disable-back-forward-cache"],
    args: ["--disable-gpu", "--disable-quic", "--enable-bfcache"],
  });
}
