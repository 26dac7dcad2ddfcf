// The File view: a card for each file that was chosen or dropped.
import { Card } from "./card.js";
import { restorer, whenOptionsChange } from "./options.js";
import { byId } from "./page.js";

const [upload, chooser, downloadAll] = ["upload", "choose", "download-all"].map(byId);
const cards = new Set();

/** A file that is chosen again takes over its card, and so its choices. */
function open(files) {
  const earlier = new Map([...cards].map((card) => [card.upload.name, card]));
  for (const file of [...files].reverse()) {
    const card = earlier.get(file.name) ?? new Card(file.name, cards, remove);
    earlier.delete(file.name);
    cards.add(card);
    byId("cards").prepend(card.node);
    card.upload.open(file).then(() => card.review());
  }
  downloadAll.hidden = cards.size < 2;
}

function remove(card) {
  card.upload.stop();
  cards.delete(card);
  card.node.remove();
  downloadAll.hidden = cards.size < 2;
  chooser.focus();
}

chooser.addEventListener("click", () => upload.click());
upload.addEventListener("change", () => {
  open(upload.files);
  upload.value = ""; // or choosing the same file again would be no change
});
downloadAll.addEventListener("click", async () => {
  for (const card of [...cards].reverse()) await card.download();
});
whenOptionsChange(() => cards.forEach((card) => card.review()));

// A file dropped anywhere is meant for us. The browser would leave the page for it.
const hasFiles = (event) => restorer() && event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  location.hash = "file";
  open(event.dataTransfer.files);
});
