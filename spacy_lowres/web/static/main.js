// Moving between views, the interface's language, and the smaller views.
import { byId, element, languageOf, poster, say, whenTypingPauses } from "./page.js";
import "./file.js";
import "./text.js";

const NAMES = { mi: "Māori", ki: "Gĩkũyũ", zu: "isiZulu", xh: "isiXhosa", nr: "isiNdebele", ss: "siSwati", mr: "मराठी", el: "Ελληνικά" };
const links = [...document.querySelectorAll("nav a")];

function showView() {
  const current = links.find((link) => link.hash === location.hash) ?? links[0];
  const view = current.hash.slice(1);
  for (const link of links) link.ariaCurrent = link === current ? "page" : null;
  for (const part of document.querySelectorAll("[data-views]")) part.hidden = !part.dataset.views.split(" ").includes(view);
  say(byId("heading"), `${view}Heading`);
  say(byId("problem"), "");
}

function speak(language) {
  document.documentElement.lang = language;
  for (const target of document.querySelectorAll("[data-say]")) say(target, target.dataset.say);
  const other = language === "mi" ? { lang: "en", textContent: "English" } : { lang: "mi", textContent: "Te reo Māori" };
  Object.assign(byId("interface"), other);
}

function offer(pipelines) {
  for (const { name, lang, restores, description, license, sources } of pipelines) {
    const label = NAMES[name] ?? name;
    const option = () => element("option", { value: name, "data-lang": lang, ...(name === "mi" && { selected: "" }) }, label);
    byId("analyser").append(option());
    if (restores) byId("restorer").append(option());
    const credits = sources.map((source) => element("li", {}, [source.name, source.author, source.license].filter(Boolean).join(". ")));
    byId("sources").append(
      element("details", {}, element("summary", {}, label), element("p", {}, `${description} ${license}`), element("ul", {}, ...credits)),
    );
  }
  if (!byId("restorer").length && !location.hash) location.hash = "analyse";
}

const postAnalysis = poster("api/analyze");
async function analyse() {
  const answer = await postAnalysis({ pipeline: byId("analyser").value, text: byId("sentence").value });
  if (!answer) return;
  byId("gloss").lang = languageOf(byId("analyser"));
  byId("gloss").innerHTML = answer.html; // escaped by the server
}
whenTypingPauses(byId("sentence"), analyse);
byId("analyser").addEventListener("change", analyse);

const postFeedback = poster("api/feedback", () => true);
byId("feedback-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const isSent = await postFeedback({ message: byId("message").value });
  say(byId("thanks"), isSent ? "thanks" : "");
  if (isSent) event.target.reset();
});

byId("interface").addEventListener("click", ({ target: { lang } }) => {
  speak(lang);
  localStorage.interface = lang;
});
addEventListener("hashchange", () => {
  showView();
  byId("heading").focus();
});

showView();
speak(localStorage.interface ?? (navigator.language.startsWith("mi") ? "mi" : "en"));
offer(await (await fetch("api/pipelines")).json());
