// Tells when the page has finished reacting, so that replay never sleeps for a fixed time.

const QUIET_MS = 25;
const SOON_MS = 1600;
const RESTLESS_MS = 700;
const MAX_TIMER_CHAIN = 3;

const now = performance.now.bind(performance);
const timers = new Map();
const intervals = new Set();
const calls = new Set();
let [lastMutation, lastCause, leavingUntil, timerChain, version] = [0, 0, 0, 0, 0];

const mutations = new MutationObserver(() => {
  lastMutation = now();
  version++;
});
const watchMutations = (root) =>
  mutations.observe(root, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["class", "hidden", "style"],
  });
watchMutations(document);

// A timer that keeps setting another is a clock or a carousel, so only the first few in a chain are waited for.
window.setTimeout = function (callback, delay, ...rest) {
  if (typeof callback !== "function") return native.setTimeout.call(window, callback, delay);
  const depth = timerChain + 1;
  const run = () => {
    if (timers.get(id)?.awaited) lastCause = now();
    timers.delete(id);
    timerChain = depth;
    try {
      callback.apply(window, rest);
    } finally {
      timerChain = 0;
    }
  };
  const id = native.setTimeout.call(window, run, delay);
  timers.set(id, { due: now() + (+delay || 0), awaited: depth <= MAX_TIMER_CHAIN && !(delay > SOON_MS) });
  return id;
};
window.setInterval = function (...given) {
  const id = native.setInterval.apply(window, given);
  intervals.add(id);
  return id;
};
for (const name of ["clearTimeout", "clearInterval"]) {
  window[name] = function (id) {
    timers.delete(id);
    intervals.delete(id);
    native[name].call(window, id);
  };
}

function startCall() {
  const call = { since: now() };
  calls.add(call);
  return () => {
    calls.delete(call);
    lastCause = lastMutation = now();
  };
}

window.fetch = function (...given) {
  return native.fetch.apply(window, given).finally(startCall());
};
const send = XMLHttpRequest.prototype.send;
XMLHttpRequest.prototype.send = function (...given) {
  this.addEventListener("loadend", startCall());
  return send.apply(this, given);
};

// The browser reports a request a moment after the page decides to leave; this covers the gap.
const expectToLeave = () => (leavingUntil = now() + 250);
window.navigation?.addEventListener("navigate", (event) => event.destination.sameDocument || expectToLeave());
addEventListener("submit", (event) => event.defaultPrevented || expectToLeave());
const open = window.open;
window.open = (...given) => (expectToLeave(), open.apply(window, given));
addEventListener(
  "click",
  (event) => event.composedPath().some((e) => e instanceof Node && matches(e, "a[target]")) && expectToLeave(),
);
addEventListener("load", () => (lastCause = now()));

// `wait`: the milliseconds until the page should be asked again, or 0 if it is at rest.
// `alive`: whether it may yet change by itself. `version` grows with every change.
function activity(patience) {
  const time = now();
  const pending = [...timers.values()];
  const waits = [leavingUntil - time, ...pending.filter((t) => t.awaited).map((t) => Math.max(t.due - time, 5))];
  if (document.readyState === "loading" || [...calls].some((call) => time - call.since < patience))
    waits.push(QUIET_MS);
  if (time - lastCause < RESTLESS_MS) waits.push(lastMutation + QUIET_MS - time);
  const alive = intervals.size > 0 || time - lastMutation < 200 || pending.some((t) => t.due - time < patience);
  return { wait: Math.max(0, ...waits), alive, version: `${performance.timeOrigin}:${version}` };
}

// Scroll handlers and intersection observers run only when a frame is drawn.
function nextFrames() {
  lastCause = now();
  return new Promise((done) => {
    requestAnimationFrame(() => requestAnimationFrame(() => done()));
    native.setTimeout.call(window, done, 300);
  });
}

// WebRTC and WebTransport speak UDP, which the guard does not carry. Launch flags forbid it as well.
for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport"]) delete window[name];
