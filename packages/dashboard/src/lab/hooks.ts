import { useLayoutEffect, useState } from "preact/hooks";
import type { World } from "./world";

/** After a longer gap, as when the tab was hidden, the lab picks up where it was. */
const LONGEST_FRAME = 250;

/** Runs the world's clock at `speed`, and draws again on every frame. */
export function useClock(world: World, speed: number): void {
  const [, setFrame] = useState(0);
  useLayoutEffect(() => {
    let last: number | undefined;
    let frame = requestAnimationFrame(function tick(time) {
      const now = Math.round(time);
      world.advance(Math.min(now - (last ?? now), LONGEST_FRAME) * speed);
      last = now;
      setFrame(now);
      frame = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(frame);
  }, [world, speed]);
}

let cameByKeyboard = false;
addEventListener("pointerdown", () => {
  cameByKeyboard = false;
});
addEventListener("keydown", ({ key }) => {
  if (key === "Tab") cameByKeyboard = true;
});

/** Space fires anywhere, except on a control that was tabbed to and needs it. */
export function useSpace(fire: () => void): void {
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      const control =
        event.target instanceof Element &&
        event.target.closest("button:not(.fire), summary, .requests");
      if (event.key !== " " || (control && cameByKeyboard)) return;
      event.preventDefault();
      if (event.type === "keydown") fire();
    }
    const listening = new AbortController();
    for (const type of ["keydown", "keyup"] as const)
      addEventListener(type, onKey, { signal: listening.signal });
    return () => listening.abort();
  }, [fire]);
}
