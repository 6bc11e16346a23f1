// Blocking the player whose profile this is.

import { get, post } from "../api.js";
import { find } from "../dom.js";
import { serveForms } from "../forms.js";

const { name } = find("#blocking").dataset;

/** @param {boolean} isBlocked */
function show(isBlocked) {
  find("#blocking [data-when=free]").hidden = isBlocked;
  find("#blocking [data-when=free]").removeAttribute("open");
  find("#blocking [data-when=blocked]").hidden = !isBlocked;
  find("#challenge").hidden = isBlocked;
}

/** @param {boolean} is_blocked */
async function change(is_blocked) {
  await post("/me/blocks", { name, is_blocked });
  show(is_blocked);
  find(is_blocked ? "#is-blocked" : "#blocking summary").focus();
}

serveForms({ block: () => change(true), unblock: () => change(false) });
show((await get("/me/privacy")).blocked.includes(name));
