// Light or dark: the system's choice, until the reader makes their own. Loaded before the first paint.
{
  const root = document.documentElement;
  try {
    root.dataset.theme = localStorage.getItem("hansel-theme") ?? "";
  } catch {
    // A mailed report may be opened where storage is forbidden.
  }

  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-switch]")) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const chosen = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    root.dataset.theme = chosen === system ? "" : chosen;
    localStorage.setItem("hansel-theme", root.dataset.theme);
  });
}
