// Putting text on the clipboard.

/**
 * Call it from a tap or a key press: browsers refuse at other times.
 * @param {string} text
 * @returns {Promise<boolean>} whether it was copied
 */
export async function copyText(text) {
  // Plain HTTP has no clipboard, and an in-app browser may have one that refuses.
  if (!navigator.clipboard) return copyBySelecting(text);
  return navigator.clipboard.writeText(text).then(
    () => true,
    () => copyBySelecting(text),
  );
}

/** @param {string} text */
function copyBySelecting(text) {
  const focused = document.activeElement;
  const field = document.createElement("textarea");
  Object.assign(field, { value: text, readOnly: true }); // read-only, so no keyboard comes up
  // Below 16px, iOS zooms in on a field that takes the focus.
  Object.assign(field.style, { position: "fixed", top: "0", opacity: "0", fontSize: "16px" });
  // Outside a modal dialog nothing can be selected.
  const dialog = focused?.closest("dialog[open]") ?? document.querySelector("dialog[open]");
  (dialog ?? document.body).append(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, field.value.length);
  const isCopied = document.activeElement === field && document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return isCopied;
}
