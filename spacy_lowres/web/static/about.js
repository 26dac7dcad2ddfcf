// The About view: what each pipeline does, and whose work it learned from.
import { pipelines } from "./api.js";
import { byId, element } from "./page.js";
import { phrase, saying } from "./speech.js";

/** A source is recorded by the address of its raw files, which a browser cannot list. */
const browsable = (url) => url.replace(/^https:\/\/raw\.githubusercontent\.com\/([^/]+\/[^/]+)/, "https://github.com/$1/tree");

function credit({ name, author, license, url }) {
  const who = author || name || url;
  return element("li", {}, /^https?:/.test(url) ? element("a", { href: browsable(url) }, who) : who, license ? `. ${license}` : "");
}

for (const { name, label, factories, description, license, sources } of pipelines) {
  const abilities = [...new Set(factories)].filter(phrase).flatMap((factory) => [saying("span", factory), " "]);
  const credits = new Map(sources.map((source) => [`${source.author || source.name} ${source.license}`, source]));
  byId("sources").append(
    element(
      "details",
      {},
      element("summary", {}, label),
      element("p", {}, ...abilities, license ? saying("span", "licence", { license }) : ""),
      label === name ? element("p", {}, description) : "",
      element("ul", { lang: "en" }, ...[...credits.values()].map(credit)),
    ),
  );
}
