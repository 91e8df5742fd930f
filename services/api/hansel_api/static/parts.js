// Fetches the heavy parts of a page once they are shown, or, with data-on-request, once their button is pressed.
import { ask } from "./server.js";

async function load(part) {
  if (part.ariaBusy) return;
  part.ariaBusy = "true";
  try {
    const html = await (await ask(part.dataset.fetch)).text();
    part.outerHTML = html;
    document.dispatchEvent(new Event("hansel:updated"));
  } catch (error) {
    part.dataset.onRequest = "";
    part.ariaBusy = null;
    part.replaceChildren(failure(error.message));
  }
}

function failure(message) {
  const box = Object.assign(document.createElement("div"), { className: "empty", role: "alert" });
  box.append(
    Object.assign(document.createElement("p"), { textContent: message }),
    Object.assign(document.createElement("button"), { className: "button", type: "button", textContent: "Try again" }),
  );
  return box;
}

function loadShown() {
  for (const part of document.querySelectorAll("[data-fetch]:not([data-on-request])")) {
    if (part.checkVisibility()) load(part);
  }
}

document.addEventListener("click", (event) => {
  const part = event.target.closest("[data-on-request] button")?.closest("[data-fetch]");
  if (part) load(part);
});
document.addEventListener("toggle", loadShown, { capture: true });
document.addEventListener("hansel:shown", loadShown);
loadShown();
