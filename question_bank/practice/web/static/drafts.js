// Save answers as they are typed, and show how they read. Until the server has a draft, the
// tab's storage holds it, so that neither a reload nor a stopped server loses it.

import { post } from "./requests.js";

const PAUSE = 150;
const RETRY = 2000;
let timer;

const forms = () => [...document.querySelectorAll("form.part")].filter((form) => form.elements.answer);
const keyOf = (form) => `${form.id} ${form.dataset.variant}`;

export function keepDrafts() {
  for (const form of forms()) {
    const unsent = sessionStorage.getItem(keyOf(form));
    if (unsent === null) continue;
    if (!form.querySelector("[name=answer]:enabled")) sessionStorage.removeItem(keyOf(form));
    else if (form.elements.answer.value !== unsent) {
      form.elements.answer.value = unsent;
      form.classList.add("edited");
    }
  }
  saveDrafts();
  document.addEventListener("input", ({ target }) => {
    if (target.name !== "answer") return;
    sessionStorage.setItem(keyOf(target.form), target.value);
    target.form.classList.add("edited");
    clearTimeout(timer);
    timer = setTimeout(saveDrafts, PAUSE);
  });
  addEventListener("pagehide", () => {
    for (const form of forms()) {
      const answer = sessionStorage.getItem(keyOf(form));
      if (answer !== null) navigator.sendBeacon(`${form.action}/draft`, new URLSearchParams({ answer }));
    }
  });
}

/** Resolves to whether the server has them all. */
export async function saveDrafts() {
  clearTimeout(timer);
  const saved = (await Promise.all(forms().map(save))).every(Boolean);
  if (!saved) timer = setTimeout(saveDrafts, RETRY);
  countAnswers();
  return saved;
}

async function save(form) {
  const answer = sessionStorage.getItem(keyOf(form));
  if (answer === null) return true;
  const reply = await post(`${form.action}/draft`, new URLSearchParams({ answer }));
  if (!reply || reply.response.status === 409 || reply.response.status >= 500) return false;
  if (sessionStorage.getItem(keyOf(form)) === answer) sessionStorage.removeItem(keyOf(form));
  const reading = document.querySelector(`#${form.id} .reading`);
  if (reading && reply.response.ok) reading.innerHTML = reply.text.trim();
  return true;
}

function countAnswers() {
  const answered = forms().filter((form) => form.elements.answer.value.trim());
  const unclear = document.querySelectorAll(".reading .unclear").length;
  for (const counter of document.querySelectorAll("[data-answered]")) {
    counter.textContent =
      `${answered.length} of ${forms().length} answered` + (unclear ? `, ${unclear} unclear` : "");
  }
}
