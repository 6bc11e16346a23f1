// The coach's door at the live table. The rest is fetched only for a player who opens it.

import { find } from "../dom.js";
import { loadWordsAndStyles } from "./late.js";

/** @type {import("./help.js").Rest | null} null while cards move */
let rest = null;
/** @type {Promise<import("./help.js").HelpPanel> | null} */
let panel = null;
const button = find("#ask-coach");

document.addEventListener("table:rest", (event) => {
  const { detail } = /** @type {CustomEvent} */ (event);
  rest = detail.game.kind === "computer" && !detail.game.outcome ? detail : null;
  button.hidden = !rest;
  panel?.then((it) => (rest ? it.follow(rest) : it.close()));
});

document.addEventListener("table:busy", () => {
  rest = null;
  panel?.then((it) => it.follow(null));
});

button.addEventListener("click", async () => {
  if (button.hasAttribute("aria-busy")) return; // a second tap would close it as it came
  button.setAttribute("aria-busy", "true");
  panel ??= loadWordsAndStyles()
    .then(() => import("./help.js"))
    .then(({ HelpPanel }) => new HelpPanel(button));
  (await panel).toggle(rest);
  button.removeAttribute("aria-busy");
});

document.addEventListener("check:shown", async (event) => {
  const { game, list } = /** @type {CustomEvent} */ (event).detail;
  if (!game.bot) return;
  await loadWordsAndStyles();
  const { addHonesty } = await import("./honesty.js");
  addHonesty(game, list);
});
