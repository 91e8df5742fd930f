// A report of many runs shows one screen at a time: the list, or the run that the address points into.
const screens = [...document.querySelectorAll("[data-screen]")];

function showScreen() {
  const target = document.getElementById(location.hash.slice(1));
  const current = target?.closest("[data-screen]") ?? screens[0];
  for (const screen of screens) screen.hidden = screen !== current;
  if (!target || target === current) scrollTo(0, 0);
  document.dispatchEvent(new Event("hansel:shown"));
}

addEventListener("hashchange", showScreen);
showScreen();
