// What the views share. Users' text enters the page only as text nodes.
import { WORDING } from "./wording.js";

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export const phrase = (key) => WORDING[key]?.[document.documentElement.lang === "mi" ? 1 : 0] ?? "";

/** Show a phrase, which will follow the interface's language. */
export function say(target, key) {
  target.dataset.say = key;
  target.textContent = phrase(key);
  return target;
}

/** A way to post where each request cancels the one before. It gives `read(response)`, or null on any failure. */
export function poster(path, read = (response) => response.json()) {
  let running;
  return async (body) => {
    running?.abort();
    const { signal } = (running = new AbortController());
    const json = body instanceof FormData ? {} : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
    try {
      const response = await fetch(path, { method: "POST", body, signal, ...json });
      say(byId("problem"), "");
      if (response.ok) return await read(response);
      byId("problem").append(element("span", { lang: "en" }, (await response.json()).detail));
    } catch {
      if (!signal.aborted) say(byId("problem"), "offline");
    }
    return null;
  };
}

/** Returns a function that calls off the action, if one is waiting. */
export function whenTypingPauses(field, action) {
  let timer;
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(action, 200);
  });
  return () => clearTimeout(timer);
}

export const restoreOptions = () => ({
  pipeline: byId("restorer").value,
  preserve: byId("preserve").checked,
  double_vowels: byId("double-vowels").checked,
});

export function whenOptionsChange(action) {
  for (const id of ["restorer", "preserve", "double-vowels"]) byId(id).addEventListener("change", action);
}

export const languageOf = (select) => select.selectedOptions[0]?.dataset.lang ?? "";
