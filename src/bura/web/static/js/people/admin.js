// "/admin" and the pages under it. The site draws them, and again after each act.

import { post, SLOW } from "../api.js";
import { find, findAll } from "../dom.js";
import { serveForms } from "../forms.js";

/** @import {Fields} from "../forms.js" */

/**
 * @param {Fields} fields
 * @param {HTMLFormElement} form
 */
const send = (fields, { dataset }) =>
  post(`/admin${dataset.route}`, { ...fields, ...JSON.parse(dataset.fixed ?? "") }, SLOW);

/** @type {typeof send} */
async function act(fields, form) {
  const { name } = await send(fields, form);
  if (name) history.replaceState(null, "", `/admin/players/${encodeURIComponent(name)}`);
  location.reload();
  await new Promise(() => {}); // so the form takes no second tap while the new page loads
}

/** @type {typeof send} */
async function makeLink(fields, form) {
  const { path } = await send(fields, form);
  find("#reset-link").textContent = location.origin + path;
  form.hidden = true;
  find("#reset-made").hidden = false;
  find("#reset-made button").focus();
}

const ids = findAll("[data-route]").map((form) => form.getAttribute("id"));
serveForms({ ...Object.fromEntries(ids.map((id) => [id, act])), "make-reset": makeLink });
