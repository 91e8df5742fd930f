// The evidence viewer: grid or carousel, the views of a page, and the way from a claim to its snippet.
// It imports nothing, because the standalone report inlines it. Other modules listen for "hansel:shown".

const BY_INTEREST = ["mark.chosen", "mark.contradiction", "mark.fact", "mark"];

function choose(candidates, chosen, attribute) {
  for (const candidate of candidates) {
    if (attribute) candidate.setAttribute(attribute, candidate === chosen);
    else candidate.classList.toggle("current", candidate === chosen);
  }
}

function announce() {
  document.dispatchEvent(new Event("hansel:shown"));
}

function setLayout(viewer, layout) {
  viewer.dataset.layout = layout;
  choose(viewer.querySelectorAll("[data-set-layout]"), viewer.querySelector(`[data-set-layout=${layout}]`), "aria-pressed");
}

// The view holds for every page, so that turning the page compares like with like.
function setView(viewer, view) {
  for (const tab of viewer.querySelectorAll("[data-set-view]")) {
    const selected = tab.dataset.setView === view;
    tab.setAttribute("aria-selected", selected);
    tab.tabIndex = selected ? 0 : -1;
    document.getElementById(tab.getAttribute("aria-controls")).classList.toggle("current", selected);
  }
}

function showPage(stage, { view, snippet = "" } = {}) {
  const viewer = stage.closest("[data-viewer]");
  const stop = viewer.querySelector(`.timeline a[href="#${stage.id}"]`);
  setLayout(viewer, "carousel");
  choose(viewer.querySelectorAll(".stage"), stage);
  choose(viewer.querySelectorAll(".timeline a"), stop, "aria-current");
  stop.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (view) setView(viewer, view);
  stage.dataset.seek = snippet;
  announce();
}

// Scrolls the logged text to the snippet asked for, or at first sight to the most telling. The text may come late.
function seek(stage) {
  const logged = stage.querySelector(".logged");
  if (!logged?.checkVisibility() || (!stage.dataset.seek && logged.dataset.seen)) return;
  const wanted = stage.dataset.seek;
  const marks = [...stage.querySelectorAll("mark[data-snippets]")];
  for (const mark of marks) mark.classList.toggle("chosen", mark.dataset.snippets.split(" ").includes(wanted));
  const best = (box) => BY_INTEREST.map((selector) => box?.querySelector(selector)).find(Boolean);
  const address = stage.querySelector(".address");
  if (best(logged)) logged.scrollTop = best(logged).offsetTop - logged.clientHeight / 5;
  if (best(address)) address.scrollLeft = best(address).offsetLeft - address.clientWidth / 2;
  logged.dataset.seen = "true";
  stage.dataset.seek = "";
}

function follow(link, event) {
  const target = document.getElementById(link.hash.slice(1));
  if (target?.matches("details")) target.open = true;
  if (link.dataset.claim) {
    for (const claim of document.querySelectorAll(".claim")) claim.classList.toggle("chosen", claim.id === link.dataset.claim);
  }
  if (!target?.matches(".stage")) return;
  event.preventDefault();
  history.replaceState(null, "", link.hash);
  const { snippet, view = snippet ? "logged" : undefined } = link.dataset;
  showPage(target, { view, snippet });
  if (link.closest(".timeline")) return;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "nearest" });
}

function turn(button) {
  const stages = [...button.closest("[data-viewer]").querySelectorAll(".stage")];
  const next = stages[stages.indexOf(button.closest(".stage")) + Number(button.dataset.turn)];
  history.replaceState(null, "", `#${next.id}`);
  showPage(next);
  (next.querySelector(`[data-turn="${button.dataset.turn}"]:enabled`) ?? next).focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("a[href^='#'], [data-viewer] button");
  if (!control) return;
  const viewer = control.closest("[data-viewer]");
  if (control.hash) follow(control, event);
  else if (control.dataset.turn) turn(control);
  else if (control.dataset.setLayout) setLayout(viewer, control.dataset.setLayout);
  else if (control.dataset.setView) setView(viewer, control.dataset.setView);
  else if (!("fullScreen" in control.dataset)) return;
  else if (document.fullscreenElement) document.exitFullscreen();
  else control.closest(".carousel").requestFullscreen();
  announce();
});

// Arrow keys move along the tabs while one has the focus. Caught early, so that they do not also turn the page.
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || !event.target.matches("[role=tab]")) return;
  const tabs = [...event.target.parentElement.children];
  const next = tabs.at((tabs.indexOf(event.target) + by) % tabs.length);
  event.preventDefault();
  next.focus();
  next.click();
}, { capture: true });

// An address may point at a page, or at one view of it.
function showLinkedPage() {
  const target = document.getElementById(location.hash.slice(1));
  const stage = target?.closest(".stage");
  if (stage) showPage(stage, { view: target.dataset.panel });
  announce();
}

document.addEventListener("hansel:shown", () => document.querySelectorAll(".stage.current").forEach(seek));
document.addEventListener("hansel:updated", announce);
addEventListener("hashchange", showLinkedPage);
showLinkedPage();
