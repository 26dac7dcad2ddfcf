// Words on the page, which follow the interface's language.
import { element } from "./page.js";
import { SERVICE_IN_MAORI, WORDING } from "./wording.js";

const root = document.documentElement;
const numbers = new Intl.NumberFormat("en");

/** {marks} in a phrase stands for what the chosen language calls its marks. */
export function phrase(key, values = {}) {
  const wording = WORDING[key]?.[root.lang === "mi" ? 1 : 0] ?? "";
  return wording.replace(/\{(\w+)\}/g, (_, name) => {
    const value = name === "marks" ? phrase(root.dataset.marks) : values[name];
    return typeof value === "number" ? numbers.format(value) : value;
  });
}

/** Show a phrase, or nothing for the key "". */
export function say(target, key, values = {}) {
  Object.assign(target.dataset, { say: key, values: JSON.stringify(values) });
  target.replaceChildren(...(key === "fromService" ? translated(values.message) : [phrase(key, values)]));
  return target;
}

export const saying = (tag, key, values) => say(element(tag, {}), key, values);

/** Show a message of the service, which speaks English. */
export const relay = (target, message) => say(target, "fromService", { message });

function translated(message) {
  if (root.lang !== "mi") return [message];
  for (const [pattern, maori] of SERVICE_IN_MAORI) {
    const found = message.match(pattern);
    if (found) return [maori.replace("{}", () => found[1])];
  }
  return [phrase("inEnglish"), " ", element("span", { lang: "en" }, message)];
}

/** Word each phrase under an element afresh. */
export function speak(part = document) {
  for (const target of part.querySelectorAll("[data-say]")) {
    say(target, target.dataset.say, JSON.parse(target.dataset.values ?? "{}"));
  }
}
