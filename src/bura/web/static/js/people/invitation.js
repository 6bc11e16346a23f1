// "/invitation/CODE": the visitor becomes a guest now, and so stays in if the link is replaced.

import { messageOf } from "../api.js";
import { find } from "../dom.js";
import { loadProfile } from "../player.js";

loadProfile().catch((error) => {
  find("#invitation-refusal").textContent = messageOf(error);
});
