// The Feedback view.
import { Requests } from "./api.js";
import { byId } from "./page.js";
import { say } from "./speech.js";

const [message, thanks] = ["message", "thanks"].map(byId);
const requests = new Requests("api/feedback", byId("feedback-problem"), () => true);
let isSending = false;

message.form.addEventListener("submit", async (event) => {
  event.preventDefault();
  // The second half of a double click comes either during the request or after the field was emptied.
  if (isSending || (thanks.textContent && !message.value)) return;
  const sent = message.value;
  isSending = true;
  const isSaved = await requests.post({ message: sent });
  isSending = false;
  say(thanks, isSaved ? "thanks" : "");
  if (isSaved && message.value.startsWith(sent)) message.value = message.value.slice(sent.length).trimStart();
});
message.addEventListener("input", () => say(thanks, ""));
