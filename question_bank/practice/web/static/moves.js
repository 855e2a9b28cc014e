// Send a part's form without leaving the page, and swap in the regions that the server renders.

import { saveDrafts } from "./drafts.js";
import { post } from "./requests.js";

const CONTROLS = "input:enabled, textarea, button";

/** The page's policy forbids style attributes, so formulas bring theirs as data. */
export function applyStyles(root) {
  for (const element of root.querySelectorAll("[data-style]")) element.style.cssText = element.dataset.style;
}

export function sendMoves() {
  const open = document.querySelector(".part[data-mode=practice]:not([data-settled])");
  if (open && matchMedia("(pointer: fine)").matches) firstControl(open)?.focus({ preventScroll: true });

  let leaving = null;
  document.addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    if (form === leaving) return;
    event.preventDefault();
    const body = new URLSearchParams(new FormData(form, submitter));
    if (form.dataset.mode === "sealed") focusAfter(form);
    if (!(await saveDrafts()) || form.dataset.mode === "sealed") return;
    if (form.matches(".part")) return move(form, body);
    // A form cannot be submitted again from within its own submit event.
    setTimeout(() => {
      leaving = form;
      form.requestSubmit(submitter);
      leaving = null;
    });
  });
}

async function move(form, body) {
  const reply = await post(form.action, body);
  if (!reply) return;
  const page = new DOMParser().parseFromString(reply.text, "text/html");
  if (!page.getElementById(form.id)) {
    document.querySelector("main").replaceWith(page.querySelector("main"));
    return;
  }
  const focused = document.activeElement;
  const wentOn = focused !== document.body && focused.form?.id !== form.id;
  for (const region of document.querySelectorAll("[data-live]")) swap(region, page.getElementById(region.id));
  const part = document.getElementById(form.id);
  const news = [...part.querySelectorAll("[data-news]")];
  document.getElementById("announcer").textContent = news.map((each) => each.textContent).join(" ");
  const typing = focused.matches(".answer") && part.querySelector(".answer:enabled");
  if (wentOn || typing) refocus(focused);
  else focusNextMove(part, body);
}

/** What the student has typed or ticked since stays. */
function swap(region, fresh) {
  for (const control of fresh.querySelectorAll("input[id]:enabled, textarea")) {
    const old = document.getElementById(control.id);
    if (!old || (old.value === control.value && old.checked === control.checked)) continue;
    Object.assign(control, { value: old.value, checked: old.checked });
    if (control.name === "answer") fresh.classList.add("edited");
  }
  applyStyles(fresh);
  region.replaceWith(fresh);
}

function refocus(old) {
  const fresh = document.getElementById(old.id);
  fresh?.focus({ preventScroll: true });
  if (old.matches(".answer")) fresh?.setSelectionRange(old.selectionStart, old.selectionEnd);
}

function focusNextMove(part, body) {
  const reading = body.has("reveal") || body.has("count");
  const nextStep = reading && part.querySelector("[data-key=S]");
  if (nextStep) nextStep.focus();
  else if (!("settled" in part.dataset)) firstControl(part)?.focus();
  else focusAfter(part, { preventScroll: reading });
}

function firstControl(part) {
  return part.querySelector("[type=radio]:checked:enabled") ?? part.querySelector(CONTROLS);
}

/** Go to the next open part, or else to the button that leads on. */
export function focusAfter(part, options) {
  const parts = [...document.querySelectorAll(".part")];
  const isOpen = (each) => !("settled" in each.dataset);
  const next = parts.slice(parts.indexOf(part) + 1).find(isOpen);
  const target = next ? firstControl(next) : document.getElementById("onward");
  target?.focus(options);
}
