// A file's review: each doubtful word in its sentence, and then the changes, word by word.
import { element, fragment } from "./page.js";
import { say, saying } from "./speech.js";
import { paint, wordButton } from "./wordbox.js";

const CONTEXT = 70;

/** `opened` holds the spellings whose every place the user has asked to see. */
export function drawReview(box, words, { lang, hasLines, opened }) {
  const row = (word) => {
    const where = word.part || saying("span", hasLines ? "line" : "paragraph", { number: word.line });
    const before = word.before.length > CONTEXT ? word.before.slice(-CONTEXT).replace(/^\S*/, "…") : word.before;
    const after = word.after.length > CONTEXT ? word.after.slice(0, CONTEXT).replace(/\S*$/, "…") : word.after;
    const sentence = element("span", { lang }, before, paint(wordButton(), word), after);
    return element("li", {}, element("span", { class: "note" }, where), sentence);
  };

  const rowsOf = ([spelling, places]) => {
    if (places.length === 1 || opened.has(spelling)) return places.map(row);
    const first = row(places[0]);
    const more = link("more", { count: places.length - 1 }, () => {
      opened.add(spelling);
      first.after(fragment(places.slice(1).map(row)));
      focusIn(first.nextSibling);
      more.remove();
    });
    first.firstChild.append(" ", more);
    return first;
  };

  const sure = Map.groupBy(words.filter((word) => !word.is_doubtful), (word) => word.restored.toLowerCase());
  const doubts = section("doubts", words.filter((word) => word.is_doubtful).map(row));
  const changes = section("changes", [...sure].flatMap(rowsOf));
  if (doubts && changes) doubts.firstChild.append(" ", link("toChanges", {}, () => focusIn(changes)));
  box.replaceChildren(doubts, changes);
  box.hidden = !words.length;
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
