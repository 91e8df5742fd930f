// Keeps a page current: fetches it again, and replaces only those regions whose version has changed.
import { ask, toast } from "./server.js";

const main = document.querySelector("main");
const SLOWEST_SECONDS = 30;
let timer;
let latest = 0;
let quietRounds = 0;

function replaceRegions(fresh) {
  let replaced = false;
  for (const region of fresh.querySelectorAll("[data-region]")) {
    const shown = document.getElementById(region.id);
    if (!shown || shown.dataset.region === region.dataset.region) continue;
    const focused = shown.contains(document.activeElement) && document.activeElement.getAttribute("href");
    const unfolded = [...shown.querySelectorAll("details")].map((details) => details.open);
    const folds = region.querySelectorAll("details");
    if (folds.length === unfolded.length) folds.forEach((details, index) => (details.open = unfolded[index]));
    shown.replaceWith(region);
    if (focused) region.querySelector(`[href="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
    replaced = true;
  }
  return replaced;
}

export async function refresh() {
  const round = ++latest;
  try {
    const html = await (await ask(main.dataset.refreshUrl || location.href)).text();
    if (round !== latest) return;
    const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("main");
    main.dataset.refreshSeconds = fresh.dataset.refreshSeconds;
    quietRounds = replaceRegions(fresh) ? 0 : quietRounds + 1;
    if (!quietRounds) document.dispatchEvent(new Event("hansel:updated"));
  } catch (error) {
    quietRounds += 10;
    toast(`This page has stopped updating. ${error.message}`);
    if (error.status < 500) main.dataset.refreshSeconds = 0;
  }
  schedule();
}

// The wait grows while nothing changes, and a hidden tab asks for nothing.
function schedule() {
  clearTimeout(timer);
  const seconds = Number(main.dataset.refreshSeconds);
  if (seconds && !document.hidden) timer = setTimeout(refresh, 1000 * Math.min(seconds + quietRounds / 10, SLOWEST_SECONDS));
}

document.addEventListener("visibilitychange", () => {
  if (!document.hidden && Number(main.dataset.refreshSeconds)) refresh();
});

// These forms work without script too; with it, the reader keeps their place.
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!("inPlace" in form.dataset)) return;
  event.preventDefault();
  event.submitter.disabled = true;
  form.closest(".menu")?.removeAttribute("open");
  await ask(form.action, { method: "POST", redirect: "manual" }).then(refresh, (error) => toast(error.message));
  event.submitter.disabled = false;
});

schedule();
