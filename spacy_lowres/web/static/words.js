// A word under review has an id, its original and restored spellings, alternatives, is_doubtful, and once the user has
// decided, `chosen`.
import { element } from "./page.js";
import { say } from "./speech.js";

export const spellingOf = (word) => word.chosen ?? word.restored;
export const isDoubtful = (word) => word.is_doubtful && !word.chosen;
export const isChanged = (word) => spellingOf(word) !== word.original;

/** Without marks, in lower case. */
export const bare = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Each word that is typed like this one, with the spelling in its own case. */
export function everywhere(words, { original }, spelling) {
  const inCaseOf = (typed) => {
    if (typed === original) return spelling;
    if (typed === typed.toLowerCase()) return spelling.toLowerCase();
    if (typed === typed.toUpperCase()) return spelling.toUpperCase();
    return spelling[0].toUpperCase() + spelling.slice(1).toLowerCase();
  };
  const lower = original.toLowerCase();
  return words.filter((word) => word.original.toLowerCase() === lower).map((word) => [word, inCaseOf(word.original)]);
}

export function showCounts(target, words) {
  const tally = (kind, test) => say(element("span", { class: kind }), `${kind}Count`, { count: words.filter(test).length });
  target.replaceChildren(tally("changed", isChanged), " ", tally("doubtful", isDoubtful));
}
