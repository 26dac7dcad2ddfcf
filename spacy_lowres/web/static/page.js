// What the views need of the browser. Users' text enters the page only as text nodes.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Put in any number of children. As arguments, a long document's would overflow the stack. */
export function fragment(children) {
  const made = new DocumentFragment();
  for (const child of children) made.append(child);
  return made;
}

/** A value in "localStorage" or "sessionStorage", which a browser may block. `set` says whether it was kept. */
export function stored(storage, key) {
  return {
    get() {
      try {
        return JSON.parse(window[storage].getItem(key));
      } catch {
        return null;
      }
    },
    set(value) {
      try {
        window[storage].removeItem(key); // If the new value is too large, the old must not come back for it.
        window[storage].setItem(key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}

/** Have a field show the same value at the next visit. */
export function remember(field, storage = "localStorage") {
  const kept = stored(storage, field.id);
  const property = field.type === "checkbox" ? "checked" : "value";
  const value = kept.get();
  const isOffered = !field.options || [...field.options].some((option) => option.value === value);
  if (value !== null && isOffered) field[property] = value;
  field.addEventListener("input", () => kept.set(field[property]));
}

/** Whether the text reached the clipboard. */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // There is no navigator.clipboard over plain HTTP on an office network.
    const fill = (event) => {
      event.clipboardData.clearData();
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return isCopied;
  }
}

export function download(name, ...content) {
  const href = URL.createObjectURL(new Blob(content, { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Windows programs take UTF-8 for their own code page unless it starts with this. */
export const BYTE_ORDER_MARK = "\ufeff";
