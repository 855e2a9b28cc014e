// Alt with a letter presses the button that names it in `data-key`. A letter picks an option.

import { focusAfter } from "./moves.js";

export function listenToKeys() {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.repeat) return;
    const part = event.target.closest(".part") ?? document.querySelector(".part:not([data-settled])");
    if (event.altKey) {
      const key = event.code.match(/^Key([A-Z])$/)?.[1];
      const scope = key === "N" ? document : part;
      const button = key && scope?.querySelector(`[data-key=${key}]`);
      if (key === "H" && !button) say(event, part?.querySelector(".no-hint"));
      else press(event, button);
    } else if (event.key === "Enter" && event.target.matches(".part[data-mode=sealed] input")) {
      event.preventDefault();
      focusAfter(part);
    } else if (/^[a-z]$/i.test(event.key) && !event.target.matches(".answer")) {
      const option = part?.querySelector(`[type=radio][value=${event.key.toUpperCase()}]:enabled`);
      option?.focus();
      press(event, option);
    }
  });
}

function press(event, control) {
  if (!control) return;
  event.preventDefault();
  control.click();
}

function say(event, note) {
  if (!note) return;
  event.preventDefault();
  note.hidden = false;
  note.scrollIntoView({ block: "nearest" });
  document.getElementById("announcer").textContent = note.textContent;
}
