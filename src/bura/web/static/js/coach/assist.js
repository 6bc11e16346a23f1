// The coach's door at the live table. The rest is fetched only for a player who opens it.

import { find } from "../dom.js";

/** @type {import("./help.js").Rest | null} null while cards move */
let rest = null;
/** @type {Promise<import("./help.js").HelpPanel> | null} */
let panel = null;
const button = find("#ask-coach");

const load = () => import("./late.js").then(({ loadWordsAndStyles }) => loadWordsAndStyles());

document.addEventListener("table:rest", (event) => {
  const { detail } = /** @type {CustomEvent} */ (event);
  rest = detail.game.bot && !detail.game.outcome ? detail : null;
  button.hidden = !rest;
  panel?.then((it) => (rest ? it.follow(rest) : it.close()));
});

document.addEventListener("table:busy", () => {
  rest = null;
  panel?.then((it) => it.follow(null));
});

button.addEventListener("click", async () => {
  panel ??= Promise.all([import("./help.js"), load()]).then(([it]) => new it.HelpPanel(button));
  (await panel).toggle(rest);
});

document.addEventListener("check:shown", async (event) => {
  const { game, list } = /** @type {CustomEvent} */ (event).detail;
  if (!game.bot) return;
  const [{ addHonesty }] = await Promise.all([import("./honesty.js"), load()]);
  addHonesty(game, list);
});
