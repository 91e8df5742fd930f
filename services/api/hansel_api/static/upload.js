// Uploads chosen or dropped logs, a few at a time, and follows each until its runs are stored.
import { refresh } from "./refresh.js";
import { ask } from "./server.js";

const AT_ONCE = 3;
const dialog = document.querySelector(".upload");
const waiting = [];
let sending = 0;

function enqueue(files) {
  const [task, answer] = [...dialog.querySelectorAll("[name=task], [name=answer]")].map((field) => field.value);
  for (const file of files) {
    const row = dialog.querySelector("template").content.firstElementChild.cloneNode(true);
    row.querySelector("b").textContent = file.name;
    dialog.querySelector(".uploads").append(row);
    waiting.push({ file, row, query: new URLSearchParams({ name: file.name.slice(0, 255), task, answer }) });
  }
  sendMore();
}

function sendMore() {
  while (sending < AT_ONCE && waiting.length) {
    const job = waiting.shift();
    sending++;
    send(job)
      .finally(() => {
        sending--;
        sendMore();
      })
      .then((upload) => follow(upload, job.row))
      .catch((error) => finish(job.row, "Failed", [error.message]));
  }
}

// XMLHttpRequest, because fetch cannot report an upload's progress.
function send({ file, row, query }) {
  row.querySelector(".upload-state").textContent = "Sending";
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", `/uploads?${query}`);
    request.responseType = "json";
    request.setRequestHeader("Accept", "application/json");
    request.upload.onprogress = ({ loaded, total }) => (row.querySelector("progress").value = loaded / total);
    request.onloadend = () => {
      const wait = Number(request.getResponseHeader("Retry-After"));
      if (wait) row.querySelector(".upload-state").textContent = "The server is busy; trying again shortly";
      if (wait) setTimeout(() => resolve(send({ file, row, query })), wait * 1000);
      else if (request.status === 202) resolve(request.response);
      else reject(new Error(request.response?.detail ?? "It could not be sent. Check your connection, and try again."));
    };
    request.send(file);
  });
}

async function follow(upload, row) {
  row.querySelector(".upload-state").textContent = "Stored, and being read";
  row.querySelector("progress").removeAttribute("value");
  for (let wait = 250; upload.status === "queued"; wait = Math.min(wait * 1.5, 5000)) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    upload = await (await ask(`/uploads/${upload.id}`)).json();
  }
  const [first, ...others] = upload.run_ids;
  const link = Object.assign(document.createElement("a"), {
    href: others.length ? `/runs?upload=${upload.id}` : `/runs/${first}`,
    textContent: others.length ? `Show ${upload.run_ids.length} runs` : "Open the run",
  });
  finish(row, first ? link : "No run found", [...upload.errors, ...upload.warnings]);
  if (!dialog.querySelector(".uploads progress")) refresh();
}

function finish(row, outcome, faults) {
  row.querySelector("progress").remove();
  row.querySelector(".upload-state").replaceChildren(outcome);
  row.querySelector(".upload-faults").textContent = faults.join("\n");
}

async function* filesIn(entry) {
  if (entry.isFile) return yield await new Promise((resolve, reject) => entry.file(resolve, reject));
  const reader = entry.createReader();
  for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) {
    for (const child of batch) if (!child.name.startsWith(".")) yield* filesIn(child);
  }
}

document.addEventListener("click", (event) => event.target.closest("[data-upload]") && dialog.showModal());
dialog.querySelector("[type=file]").addEventListener("change", ({ target }) => {
  enqueue(target.files);
  target.value = "";
});
document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  if (!dialog.open) dialog.showModal();
});
document.addEventListener("drop", async (event) => {
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  if (!items.length) return;
  event.preventDefault();
  // The items are gone after the first await, so they are all taken now.
  for (const [entry, file] of items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()])) {
    if (entry?.isDirectory) for await (const inside of filesIn(entry)) enqueue([inside]);
    else enqueue([file]);
  }
});
addEventListener("beforeunload", (event) => sending && event.preventDefault());
