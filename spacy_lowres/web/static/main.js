// Moving between views, and the interface's language.
import "./about.js";
import "./analyse.js";
import "./feedback.js";
import "./file.js";
import "./text.js";
import { optionsChanged, restorer } from "./options.js";
import { byId, stored } from "./page.js";
import { say, speak } from "./speech.js";

const language = stored("localStorage", "interface");

function showView() {
  const links = [...document.querySelectorAll("nav a")];
  const current = links.find((link) => link.hash === location.hash) ?? links[0];
  const view = current.hash.slice(1);
  for (const link of links) link.ariaCurrent = link === current ? "page" : null;
  for (const part of document.querySelectorAll("[data-views]")) part.hidden = !part.dataset.views.split(" ").includes(view);
  say(byId("heading"), `${view}Heading`);
}

function useLanguage(lang) {
  document.documentElement.lang = lang;
  speak();
  const other = lang === "mi" ? { lang: "en", textContent: "English" } : { lang: "mi", textContent: "Te reo Māori" };
  Object.assign(byId("interface"), other);
}

byId("interface").addEventListener("click", ({ target: { lang } }) => {
  useLanguage(lang);
  language.set(lang);
});
addEventListener("hashchange", () => {
  showView();
  byId("heading").focus();
});

if (restorer()) optionsChanged();
else for (const link of document.querySelectorAll("[href='#text'], [href='#file']")) link.remove();
showView();
useLanguage(language.get() ?? (navigator.language.startsWith("mi") ? "mi" : "en"));
