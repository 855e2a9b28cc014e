// Count down from what the server said was left. The server alone decides when an exam is over.

import { saveDrafts } from "./drafts.js";

const WARNING = 5 * 60;

export function runClocks() {
  for (const clock of document.querySelectorAll(".clock")) {
    const end = Date.now() + 1000 * Number(clock.dataset.left);
    const tick = async () => {
      const left = Math.ceil((end - Date.now()) / 1000);
      const over = left <= 0 && "final" in clock.dataset;
      clock.textContent = over ? "0:00" : left < 0 ? `${written(-left)} over` : written(left);
      clock.classList.toggle("late", left <= WARNING);
      if (over && (await saveDrafts())) location.reload();
      else setTimeout(tick, 250);
    };
    tick();
  }
}

function written(seconds) {
  const two = (number) => String(number).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}
