// The Text view: the restored text, with a menu of spellings on each marked word.
import { byId, element, languageOf, poster, restoreOptions, say, whenOptionsChange, whenTypingPauses } from "./page.js";

const SURE = 0.9;
const [input, result, menu] = ["input", "result", "spellings"].map(byId);
const post = poster("api/restore");
const stopWaiting = whenTypingPauses(input, restore);

// The input as last restored, in code points as the API counts them, and its marked words, each with its node.
let letters = [];
let words = [];
let opened;

const isDoubtful = (word) => !word.picked && word.confidence < SURE;
const spelling = (word) => word.picked ?? word.restored;
const isChanged = (word) => spelling(word) !== word.original;

async function restore() {
  stopWaiting();
  const text = input.value;
  const answer = await post({ text, ...restoreOptions() });
  if (!answer) return false;
  const typed = Array.from(text);
  const picks = picksAfterEdit(typed);
  letters = typed;
  words = [...answer.changes, ...answer.unchanged]
    .map((word) => ({ ...word, picked: picks.get(`${word.start} ${word.original}`) }))
    .filter((word) => word.picked || isChanged(word) || isDoubtful(word))
    .sort((first, second) => first.start - second.start);
  show();
  return true;
}

/** The user's choices, at the places they have moved to, so that more typing does not undo them. */
function picksAfterEdit(typed) {
  let same = 0;
  while (same < letters.length && letters[same] === typed[same]) same++;
  const moved = (word) => word.start + (word.end <= same ? 0 : typed.length - letters.length);
  return new Map(words.filter((word) => word.picked).map((word) => [`${moved(word)} ${word.original}`, word.picked]));
}

function show() {
  const content = new DocumentFragment();
  let done = 0;
  for (const word of words) {
    word.node = element("span", { role: "button", "aria-haspopup": "menu", tabindex: word === words[0] ? 0 : -1 });
    content.append(letters.slice(done, word.start).join(""), paint(word));
    done = word.end;
  }
  content.append(letters.slice(done).join(""));
  result.lang = menu.lang = languageOf(byId("restorer"));
  result.replaceChildren(content);
  menu.hidden = true;
  count();
}

function paint(word) {
  word.node.textContent = spelling(word);
  word.node.className = isDoubtful(word) ? "doubtful" : isChanged(word) ? "changed" : "";
  word.node.setAttribute("aria-describedby", word.node.className && `${word.node.className}-word`);
  return word.node;
}

function count(news = "") {
  const tally = (kind, test) =>
    element("span", { class: kind }, `${words.filter(test).length} `, say(element("span", { id: `${kind}-word` }), kind));
  byId("counts").replaceChildren(tally("changed", isChanged), " ", tally("doubtful", isDoubtful), " ", say(element("span", {}), news));
}

function focus(word) {
  result.querySelector("[tabindex='0']").tabIndex = -1;
  word.node.tabIndex = 0;
  word.node.focus();
}

function open(word) {
  opened = word;
  const choices = [...new Set([word.restored, ...word.alternatives, word.original])].map((choice) =>
    element("button", { role: "menuitemradio", "aria-checked": choice === spelling(word), tabindex: -1 }, choice),
  );
  menu.replaceChildren(...choices);
  menu.ariaLabel = word.original;
  menu.hidden = false;
  const { left, bottom } = word.node.getBoundingClientRect();
  menu.style.left = `${scrollX + Math.min(left, document.documentElement.clientWidth - menu.offsetWidth - 8)}px`;
  menu.style.top = `${scrollY + bottom + 4}px`;
  menu.querySelector("[aria-checked=true]").focus();
}

result.addEventListener("click", ({ target }) => {
  const word = words.find(({ node }) => node === target);
  if (word) open(word);
});

result.addEventListener("keydown", (event) => {
  const at = words.findIndex(({ node }) => node === event.target);
  const next = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: words.length - 1 }[event.key];
  if (words[next]) focus(words[next]);
  else if (at >= 0 && ["Enter", " ", "ArrowDown"].includes(event.key)) open(words[at]);
  else return;
  event.preventDefault();
});

// Safari gives a pressed button no focus, which would close the menu before the click.
menu.addEventListener("mousedown", (event) => event.preventDefault());

menu.addEventListener("click", ({ target }) => {
  if (target === menu) return;
  opened.picked = target.textContent;
  paint(opened);
  focus(opened);
  count();
});

menu.addEventListener("keydown", (event) => {
  if (event.key === "ArrowDown") (event.target.nextSibling ?? menu.firstChild).focus();
  else if (event.key === "ArrowUp") (event.target.previousSibling ?? menu.lastChild).focus();
  else if (["Escape", "Tab"].includes(event.key)) focus(opened);
  else return;
  event.preventDefault();
});

menu.addEventListener("focusout", ({ relatedTarget }) => {
  menu.hidden = !menu.contains(relatedTarget);
});

byId("copy").addEventListener("click", async () => {
  if (input.value !== letters.join("") && !(await restore())) return;
  // navigator.clipboard is missing over plain HTTP on an office network; this works everywhere.
  const asPlainText = (event) => {
    event.clipboardData.setData("text/plain", result.textContent);
    event.preventDefault();
  };
  document.addEventListener("copy", asPlainText, { once: true });
  getSelection().selectAllChildren(result);
  if (document.execCommand("copy")) count("copied");
});

whenOptionsChange(restore);
