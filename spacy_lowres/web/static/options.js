// The settings that the Text and File views share.
import { offer, pipelineNamed, pipelines } from "./api.js";
import { byId, element, remember } from "./page.js";
import { say, saying, speak } from "./speech.js";

const [select, preserve, doubleVowels] = ["restorer", "preserve", "double-vowels"].map(byId);
const listeners = [];

export const restorer = () => pipelineNamed(select.value);

export const options = () => ({
  pipeline: select.value,
  preserve: preserve.checked,
  double_vowels: doubleVowels.checked && restorer().double_vowels,
});

export const whenOptionsChange = (listener) => listeners.push(listener);

export function optionsChanged() {
  doubleVowels.parentElement.hidden = !restorer()?.double_vowels;
  document.documentElement.dataset.marks = restorer()?.factories.includes("macron_restorer") ? "macrons" : "accents";
  speak();
  for (const listener of listeners) listener();
}

/** Say that a text looks like another language, if it does, and offer to switch. */
export function hint(target, otherLanguage) {
  const better = pipelineNamed(otherLanguage?.pipeline);
  target.replaceChildren(otherLanguage ? saying("span", "otherLanguage", { language: restorer().label }) : "");
  if (!better) return;
  const button = say(element("button", { class: "quiet" }), "switchTo", { language: better.label });
  button.addEventListener("click", () => {
    select.value = better.name;
    select.dispatchEvent(new Event("input"));
    select.focus();
  });
  target.append(button);
}

offer(select, pipelines.filter((pipeline) => pipeline.restores));
for (const field of [select, preserve, doubleVowels]) {
  remember(field);
  field.addEventListener("input", optionsChanged);
}
