// The File view. The file stays in the browser, and is sent again when a setting changes.
import { byId, element, poster, restoreOptions, say, whenOptionsChange } from "./page.js";

const [upload, name, type, encoding, columns, download, status] =
  ["upload", "name", "type", "encoding", "columns", "download", "file-status"].map(byId);
const post = poster("api/restore-file", async (response) => ({ headers: response.headers, blob: await response.blob() }));
let requests = 0;

async function restore() {
  if (!upload.files.length) return;
  const form = new FormData();
  const fields = { file: upload.files[0], type: type.value, encoding: encoding.value, ...restoreOptions() };
  for (const [field, value] of Object.entries(fields)) if (value !== "") form.append(field, value);
  for (const column of columns.value.split(",")) if (column.trim()) form.append("column", column.trim());
  download.hidden = true;
  say(status, "working");
  const request = ++requests;
  const answer = await post(form);
  if (request !== requests) return;
  const [kind, read, written] = ["Document-Type", "Encoding", "Output-Encoding"].map((key) => answer?.headers.get(`X-${key}`));
  showDetected(type, kind);
  showDetected(encoding, read);
  encoding.parentElement.hidden = read === "";
  columns.parentElement.hidden = !(["csv", "tsv"].includes(kind) || columns.value);
  byId("details").hidden = false;
  say(status, !answer ? "" : read === written ? "ready" : "reencoded");
  if (!answer) return;
  URL.revokeObjectURL(download.href);
  download.href = URL.createObjectURL(answer.blob);
  download.hidden = false;
}

function showDetected(select, value) {
  const label = [...select.options].find((option) => value && option.value === value)?.text ?? value;
  select.options[0].replaceChildren(say(element("span", {}), "automatic"), label && !select.value ? `: ${label}` : "");
}

function start() {
  type.value = encoding.value = columns.value = "";
  download.download = name.value = upload.files[0]?.name.replace(/(\.[^.]+)?$/, "-restored$1") ?? "";
  download.hidden = byId("details").hidden = true;
  say(status, "");
  restore();
}

upload.addEventListener("change", start);
upload.parentElement.addEventListener("dragover", (event) => event.preventDefault());
upload.parentElement.addEventListener("drop", (event) => {
  event.preventDefault();
  upload.files = event.dataTransfer.files;
  start();
});
name.addEventListener("input", () => (download.download = name.value));
for (const field of [type, encoding, columns]) field.addEventListener("change", restore);
whenOptionsChange(restore);
