// A whole page, as it would be saved, shown in a frame. The next one loads unseen, at the same step and place.
import { all, byId, remember, remembered, theme } from "./page.js";

const holder = byId("result");
const shown = () => holder.querySelector("iframe:not(.coming)")?.contentWindow;
const applyTheme = (frame) => (frame.contentDocument.documentElement.dataset.theme = theme());
const STEP = `step ${location.pathname}`;

export async function showPage(markup) {
  const [before, frame] = [shown(), document.createElement("iframe")];
  const step = before?.location.hash ?? remembered(STEP) ?? "";
  const address = URL.createObjectURL(new Blob([markup], { type: "text/html" }));
  Object.assign(frame, { className: "coming", title: holder.dataset.title, src: address + step });
  await new Promise((loaded) => {
    frame.addEventListener("load", loaded, { once: true });
    holder.append(frame);
  });
  applyTheme(frame);
  frame.contentDocument.addEventListener("keydown", printOnKeys);
  frame.contentDocument.querySelector("[data-action=theme]")?.setAttribute("hidden", "");
  if (before) frame.contentWindow.scrollTo(0, before.scrollY);
  for (const old of all("iframe:not(.coming)", holder)) {
    URL.revokeObjectURL(old.src);
    old.remove();
  }
  frame.className = "";
}

export const printPage = () => shown()?.print();

function printOnKeys(event) {
  if (event.key !== "p" || !(event.ctrlKey || event.metaKey) || !shown()) return;
  event.preventDefault();
  printPage();
}

document.addEventListener("themechange", () => all("iframe:not(.coming)", holder).forEach(applyTheme));
addEventListener("pagehide", () => remember(STEP, shown()?.location.hash ?? ""));
document.addEventListener("keydown", printOnKeys);
