// Applies a list's filters as they are typed, and keeps them in the address.
import { refresh } from "./refresh.js";

const form = document.querySelector("[data-filters]");
let typing;

function apply() {
  clearTimeout(typing);
  if (!form.checkValidity()) return;
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  history.replaceState(null, "", query.size ? `?${query}` : location.pathname);
  refresh();
}

form.addEventListener("input", ({ target }) => {
  clearTimeout(typing);
  typing = setTimeout(apply, target.matches("select") ? 0 : 300);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  apply();
});
