// Each language's list of words to spell just so. It stays in the browser, and goes along with each request.
import { Requests } from "./api.js";
import { optionsChanged, restorer, whenOptionsChange } from "./options.js";
import { BYTE_ORDER_MARK, byId, download, element, fragment, stored } from "./page.js";
import { phrase, say } from "./speech.js";
import { bare } from "./words.js";

const MAX_CHARACTERS = 500_000;
const [list, entry, upload, status, problem] = ["list", "entry", "upload", "status", "problem"].map((id) => byId(`glossary-${id}`));
const reader = new Requests("api/read-glossary", problem);
const kept = () => stored("localStorage", `glossary ${restorer().name}`);
// For a browser that keeps nothing.
const unkept = new Map();

export const glossary = () => unkept.get(restorer().name) ?? kept().get() ?? [];

/** A new spelling of a word takes the place of its old one. A name and a common word are two words. */
export function merged(entries, added) {
  const key = (text) => (text[0] === text[0].toLowerCase() ? "" : "^") + bare(text);
  return [...new Map([...entries, ...added].map((text) => [key(text), text])).values()];
}

export const addToGlossary = (added) => save(merged(glossary(), added));

function save(entries) {
  if (entries.join("\r\n").length > MAX_CHARACTERS) return say(problem, "glossaryTooLong", { limit: MAX_CHARACTERS });
  if (kept().set(entries)) unkept.delete(restorer().name);
  else unkept.set(restorer().name, entries);
  optionsChanged();
}

function show() {
  const entries = glossary().toSorted(new Intl.Collator().compare);
  say(byId("glossary-title"), "glossary", { count: entries.length });
  say(status, unkept.has(restorer().name) ? "glossaryNotKept" : "");
  if (unkept.has(restorer().name)) byId("glossary").open = true;
  byId("glossary-export").hidden = byId("glossary-clear").hidden = !entries.length;
  list.replaceChildren(fragment(entries.map(item)));
}

function item(text) {
  const remove = element("button", { class: "quiet", "aria-label": `${phrase("remove")}: ${text}` }, "×");
  remove.addEventListener("click", () => {
    save(glossary().filter((other) => other !== text));
    entry.focus();
  });
  return element("li", {}, element("span", { lang: restorer().lang }, text), remove);
}

/** The service reads what is added, so that it never holds an entry that would be refused. */
async function add(content, name) {
  const { name: pipeline } = restorer();
  const entries = await reader.post(content, `?${new URLSearchParams({ name })}`);
  if (entries && pipeline === restorer().name) addToGlossary(entries);
  return entries;
}

entry.form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const typed = entry.value;
  if ((await add(new Blob([typed]), "glossary.txt")) && entry.value === typed) entry.value = "";
});
upload.addEventListener("change", async () => {
  const [file] = upload.files;
  upload.value = "";
  if (file) await add(file, file.name);
});
byId("glossary-import").addEventListener("click", () => upload.click());
byId("glossary-export").addEventListener("click", () => download("glossary.txt", BYTE_ORDER_MARK, glossary().join("\n"), "\n"));
byId("glossary-clear").addEventListener("click", () => confirm(phrase("reallyClear")) && save([]));
addEventListener("storage", ({ key }) => key?.startsWith("glossary") && optionsChanged());
whenOptionsChange(show);
