// A file's review: each doubtful word in its sentence, and then the changes, word by word.
import { element, fragment } from "./page.js";
import { say, saying } from "./speech.js";
import { paint, wordButton } from "./wordbox.js";
import { spellingOf } from "./words.js";

const CONTEXT = 70;
const WORD = /[\p{L}\p{M}]+/gu;

/** `opened` holds the spellings whose every place the user has asked to see. */
export function drawReview(box, words, { lang, hasLines, opened }) {
  const row = (word, overruled) => {
    const where = word.part || saying("span", hasLines ? "line" : "paragraph", { number: word.line });
    const [before, after] = context(word, overruled);
    const sentence = element("span", { lang }, before, paint(wordButton(), word), after);
    return element("li", {}, element("span", { class: "note" }, where), sentence);
  };

  const atFirst = overruledIn(words);
  const rows = (places, overruled = atFirst) => places.map((word) => row(word, overruled));

  const rowsOf = ([spelling, places]) => {
    if (places.length === 1 || opened.has(spelling)) return rows(places);
    const [first] = rows(places.slice(0, 1));
    const more = link("more", { count: places.length - 1 }, () => {
      opened.add(spelling);
      first.after(fragment(rows(places.slice(1), overruledIn(words))));
      focusIn(first.nextSibling);
      more.remove();
    });
    first.firstChild.append(" ", more);
    return first;
  };

  const sure = Map.groupBy(words.filter((word) => !word.is_doubtful), (word) => word.restored.toLowerCase());
  const doubts = section("doubts", rows(words.filter((word) => word.is_doubtful)));
  const changes = section("changes", [...sure].flatMap(rowsOf));
  if (doubts && changes) doubts.firstChild.append(" ", link("toChanges", {}, () => focusIn(changes)));
  box.replaceChildren(doubts, changes);
  box.hidden = !words.length;
}

/** After a choice, show it in the sentences of its neighbours too. */
export function redrawSentences(box, words) {
  const overruled = overruledIn(words);
  for (const { word, previousSibling, nextSibling } of box.querySelectorAll("[aria-haspopup]")) {
    const [before, after] = context(word, overruled);
    if (previousSibling.data !== before) previousSibling.data = before;
    if (nextSibling.data !== after) nextSibling.data = after;
  }
}

/** By id, the words whose restored spelling the user has turned down. */
const overruledIn = (words) => new Map(words.filter((word) => spellingOf(word) !== word.restored).map((word) => [word.id, word]));

/** What stands before and after a word. */
function context({ id, original, before, after }, overruled) {
  const asChosen = (text, start) => text.replace(WORD, (shown, offset) => {
    const other = overruled.get(start + offset);
    return other?.restored === shown ? other.chosen : shown;
  });
  if (overruled.size) [before, after] = [asChosen(before, id - before.length), asChosen(after, id + original.length)];
  return [
    before.length > CONTEXT ? before.slice(-CONTEXT).replace(/^\S*/, "…") : before,
    after.length > CONTEXT ? after.slice(0, CONTEXT).replace(/\S*$/, "…") : after,
  ];
}

function section(title, rows) {
  return rows.length ? element("div", {}, element("h3", {}, saying("span", title)), element("ul", {}, fragment(rows))) : "";
}

/** Like the words, it is reached with the arrow keys. */
function link(key, values, action) {
  const made = say(element("span", { role: "button", tabindex: -1, class: "link" }), key, values);
  made.addEventListener("click", action);
  return made;
}

const focusIn = (part) => part.querySelector("[aria-haspopup]").focus();
