// Talking to the server, and telling the reader when that fails.

/** The response, or an error whose message can be shown. Naming JSON gets a problem document and not an error page. */
export async function ask(url, options = {}) {
  let response;
  try {
    response = await fetch(url, { ...options, headers: { Accept: "text/html, application/problem+json" } });
  } catch {
    throw new Error("The server cannot be reached. Check your connection.");
  }
  if (response.ok || response.type === "opaqueredirect") return response;
  const problem = await response.json().catch(() => ({}));
  throw Object.assign(new Error(problem.detail ?? `The server answered ${response.status}.`), { status: response.status });
}

let hiding;

export function toast(message) {
  const element = document.querySelector(".toast");
  element.textContent = message;
  clearTimeout(hiding);
  hiding = setTimeout(() => element.replaceChildren(), 8000);
}
