// The Analyse view: a text as a gloss, to read, copy or download.
import { LiveAnswer, offer, pipelineNamed, pipelines, Requests } from "./api.js";
import { BYTE_ORDER_MARK, byId, copy, download, remember } from "./page.js";
import { phrase, say } from "./speech.js";

const [select, text, gloss, format, status] = ["analyser", "sentence", "gloss", "format", "analyse-status"].map(byId);
const live = new LiveAnswer(new Requests("api/analyze", byId("analyse-problem")), question, show);
const FILES = { table: "analysis.tsv", conllu: "analysis.conllu", gloss: "analysis.txt" };
// In pixels: a character of the gloss, and the names of its rows.
const [CHARACTER, NAMES] = [8, 90];

function question() {
  const width = Math.floor((document.querySelector("main").clientWidth - NAMES) / CHARACTER);
  return { pipeline: select.value, text: text.value, format: format.value, width };
}

function show(answer) {
  gloss.innerHTML = answer?.html ?? ""; // escaped by the service
  for (const word of gloss.querySelectorAll(".text td")) word.lang = pipelineNamed(select.value).lang;
  for (const name of gloss.querySelectorAll("th")) {
    const key = `row_${name.parentElement.className}`;
    if (phrase(key)) say(name, key).removeAttribute("lang");
  }
  // A word too wide for the screen must scroll by keyboard too.
  for (const line of gloss.querySelectorAll(".line")) if (line.scrollWidth > line.clientWidth) line.tabIndex = 0;
  byId("exports").hidden = !answer?.sentences.length;
}

byId("copy-analysis").addEventListener("click", async () => {
  say(status, "");
  const answer = await live.current();
  if (answer?.sentences.length) say(status, (await copy(answer.formatted)) ? "copied" : "notCopied");
});
byId("download-analysis").addEventListener("click", async () => {
  const answer = await live.current();
  if (answer?.sentences.length) download(FILES[format.value], format.value === "table" ? BYTE_ORDER_MARK : "", answer.formatted);
});

offer(select, pipelines);
for (const field of [select, format, text]) {
  remember(field, field === text ? "sessionStorage" : "localStorage");
  field.addEventListener("input", () => {
    say(status, "");
    live.outdate();
  });
}
// A phone's keyboard changes only the height, which needs no new lines.
let { width } = question();
addEventListener("resize", () => {
  if (text.value && width !== question().width) live.outdate();
  ({ width } = question());
});
if (text.value) live.outdate(0);
