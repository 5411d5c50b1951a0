import { useState } from "preact/hooks";
import mark from "./mark.svg";

export function Brand({ section }: { section?: string }) {
  return (
    <span class="brand">
      <img src={mark} alt="" width="26" height="26" />
      Lymit {section && <span class="muted">{section}</span>}
    </span>
  );
}

const THEME = "lymit-theme";
const root = document.documentElement;
root.dataset.theme = localStorage.getItem(THEME) ?? "";

/** The system's theme holds until this is pressed. */
export function ThemeButton() {
  const [dark, setDark] = useState(() =>
    root.dataset.theme
      ? root.dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches,
  );
  function toggle() {
    root.dataset.theme = dark ? "light" : "dark";
    localStorage.setItem(THEME, root.dataset.theme);
    setDark(!dark);
  }
  return (
    <button type="button" class="quiet" onClick={toggle}>
      {dark ? "Light" : "Dark"} theme
    </button>
  );
}
