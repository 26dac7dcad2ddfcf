// A scrolling box of words that open the menu of spellings. It is one stop for Tab; the arrow keys move inside it.
import { isMenuOf, openMenu, placeMenu } from "./menu.js";
import { element } from "./page.js";
import { isChanged, isDoubtful, spellingOf } from "./words.js";

const BUTTONS = "[role=button]";

export const wordButton = () => element("span", { role: "button", "aria-haspopup": "menu", tabindex: -1 });

/** Have a button show a word. */
export function paint(node, word) {
  const kind = isDoubtful(word) ? "doubtful" : isChanged(word) ? "changed" : word.chosen ? "chosen" : "bare";
  node.word = word;
  if (node.textContent !== spellingOf(word)) node.textContent = spellingOf(word);
  if (node.className !== kind) {
    node.className = kind;
    node.setAttribute("aria-describedby", `${kind}-word`);
  }
  return node;
}

export class WordBox {
  /** The button that has the focus, or had it last. */
  node = null;
  #wasEntered = false;

  /** `chosen` gets the word, its spelling and how widely to use it. */
  constructor(box, chosen) {
    Object.assign(this, { box, chosen });
    box.addEventListener("keydown", (event) => this.#onKey(event));
    box.addEventListener("focusin", ({ target }) => {
      if (target.matches(BUTTONS)) this.#rove(target);
      this.#wasEntered = true;
    });
    box.addEventListener("click", ({ target }) => {
      if (!target.word) return;
      this.#rove(target);
      openMenu(target.word, target.closest("[lang]").lang, this);
    });
  }

  choose(spelling, scope) {
    this.chosen(this.node.word, spelling, scope);
  }

  repaint() {
    for (const node of this.#buttons()) if (node.word) paint(node, node.word);
  }

  /** Let `draw` change the content, and keep the focus, the menu and the scroll position at the same word. */
  redraw(draw) {
    const { node, box } = this;
    const [id, original, top] = [node?.word?.id, node?.word?.original, node?.getBoundingClientRect().top];
    const hasFocus = box.contains(document.activeElement);
    const hasMenu = isMenuOf(this);
    const { scrollTop } = box;
    draw();
    box.scrollTop = scrollTop;
    const buttons = this.#buttons();
    const same = buttons.find(({ word }) => word && word.id === id && word.original === original);
    this.#rove(same ?? buttons.find(({ word }) => word?.id >= id) ?? buttons.find(({ word }) => word));
    if (same && (hasFocus || hasMenu)) box.scrollTop += same.getBoundingClientRect().top - top;
    if (hasMenu && same) placeMenu();
    else if (hasFocus || hasMenu) (this.node ?? box).focus({ preventScroll: true });
  }

  /** Go to the next doubtful word, or with `backwards` the one before. Says whether there is one. */
  nextDoubt(backwards = false) {
    const buttons = backwards ? this.#buttons().reverse() : this.#buttons();
    const start = this.#wasEntered ? buttons.indexOf(this.node) + 1 : 0;
    const next = [...buttons.slice(start), ...buttons].find(({ word }) => word && isDoubtful(word));
    next?.focus();
    return Boolean(next);
  }

  #buttons() {
    return [...this.box.querySelectorAll(BUTTONS)];
  }

  #rove(node) {
    if (this.node) this.node.tabIndex = -1;
    if (node) node.tabIndex = 0;
    this.box.tabIndex = node ? -1 : 0;
    this.node = node;
  }

  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const buttons = this.#buttons();
    const at = buttons.indexOf(event.target);
    const next = { ArrowRight: at + 1, ArrowDown: at + 1, ArrowLeft: at - 1, ArrowUp: at - 1, Home: 0, End: buttons.length - 1 }[event.key];
    if (buttons[next]) buttons[next].focus();
    else if (at >= 0 && ["Enter", " "].includes(event.key)) event.target.click();
    else if (event.key.toLowerCase() === "n") this.nextDoubt(event.shiftKey);
    else return;
    event.preventDefault();
  }
}
