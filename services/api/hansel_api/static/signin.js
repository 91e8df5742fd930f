// Signs in from a link that ends in #key=KEY. A fragment reaches no server and no log, and is wiped from the address.
function signInFromLink() {
  const key = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("key");
  if (!key) return;
  history.replaceState(null, "", location.pathname + location.search);
  const form = document.querySelector(".signin");
  form.elements.key.value = key;
  form.submit();
}

addEventListener("hashchange", signInFromLink);
signInFromLink();
