// The menu of a word's spellings. Each row takes one here, everywhere, or always.
import { byId, element } from "./page.js";
import { phrase } from "./speech.js";
import { spellingOf } from "./words.js";

const menu = byId("spellings");
const MARGIN = 6;
let opener;

/** The opener has a `box` that scrolls, a `node` in it, and `choose(spelling, scope)`. */
export function openMenu(word, lang, newOpener) {
  opener = newOpener;
  const spellings = new Set([word.restored, ...word.alternatives, word.original, spellingOf(word)]);
  menu.replaceChildren(...[...spellings].map((spelling) => row(spelling, lang, spelling === spellingOf(word))));
  menu.ariaLabel = word.original;
  menu.hidden = false;
  placeMenu();
  menu.querySelector("[aria-checked=true]").focus({ preventScroll: true });
}

function row(spelling, lang, isCurrent) {
  const item = (scope, attributes, label) => {
    const button = element("button", { tabindex: -1, ...attributes }, label);
    button.addEventListener("click", () => {
      leaveMenu();
      opener.choose(spelling, scope);
    });
    return button;
  };
  const wider = (scope) => item(scope, { role: "menuitem", "aria-label": `${spelling}: ${phrase(scope)}` }, phrase(scope));
  const here = item("here", { role: "menuitemradio", "aria-checked": isCurrent, lang }, spelling);
  return element("div", { role: "none" }, here, wider("everywhere"), wider("always"));
}

export const isMenuOf = (owner) => !menu.hidden && opener === owner;

function leaveMenu() {
  opener.node.focus({ preventScroll: true });
  menu.hidden = true;
}

/** Keep the menu at its word, and close it once that is out of sight. */
export function placeMenu() {
  if (menu.hidden) return;
  const [word, box] = [opener.node, opener.box].map((node) => node.getBoundingClientRect());
  if (word.bottom <= Math.max(box.top, 0) || word.top >= Math.min(box.bottom, innerHeight)) return leaveMenu();
  const fitsBelow = word.bottom + menu.offsetHeight + MARGIN < innerHeight;
  menu.style.left = `${Math.max(0, Math.min(word.left, document.documentElement.clientWidth - menu.offsetWidth - MARGIN))}px`;
  menu.style.top = `${fitsBelow ? word.bottom + MARGIN : Math.max(0, word.top - menu.offsetHeight - MARGIN)}px`;
}

menu.addEventListener("keydown", (event) => {
  const items = [...menu.querySelectorAll("button")];
  const across = menu.firstChild.childElementCount;
  const step = { ArrowDown: across, ArrowUp: -across, ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (step) items.at((items.indexOf(event.target) + step) % items.length).focus();
  else if (["Escape", "Tab"].includes(event.key)) leaveMenu();
  else return;
  event.preventDefault();
});
// Safari gives a pressed button no focus, which would close the menu before the click.
menu.addEventListener("mousedown", (event) => event.preventDefault());
menu.addEventListener("focusout", ({ relatedTarget }) => (menu.hidden = !menu.contains(relatedTarget)));
addEventListener("scroll", placeMenu, true);
addEventListener("resize", placeMenu);
