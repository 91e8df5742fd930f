// The review bar: its details, sending it without losing them, and keeping the run while the reviewer reads.
import { ask, toast } from "./server.js";

document.addEventListener("click", (event) => {
  const button = event.target.closest("[aria-controls=review-details]");
  if (!button) return;
  const details = document.getElementById("review-details");
  details.hidden = !details.hidden;
  button.ariaExpanded = String(!details.hidden);
  if (!details.hidden) details.querySelector("textarea").focus();
  document.dispatchEvent(new Event("hansel:shown"));
});

document.addEventListener("change", (event) => {
  if (event.target.name === "evidence_pages") event.target.form.elements.pages_checked.checked = true;
});

// Enter on a tick box would press the first submit button, and so decide by accident.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(".review-bar :is(input, select)")) event.preventDefault();
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches(".review-bar")) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  try {
    const body = new URLSearchParams(new FormData(form, event.submitter));
    await ask(form.action, { method: "POST", body, redirect: "manual" });
    location.assign(form.dataset.next);
  } catch (error) {
    form.ariaBusy = null;
    toast(`Your review was not saved. ${error.message}`);
  }
});

const lease = document.querySelector("[data-lease]")?.dataset.lease;
const seconds = document.querySelector("[data-renew-seconds]")?.dataset.renewSeconds;
if (lease && seconds) {
  const renew = () => document.hidden || ask(lease, { method: "POST" }).catch((error) => toast(error.message));
  setInterval(renew, seconds * 1000);
  document.addEventListener("visibilitychange", renew);
}
