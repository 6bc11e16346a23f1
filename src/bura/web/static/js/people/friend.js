// "/friend": an offer to whoever has its link, or a challenge to one account.

import { findInput } from "../dom.js";
import { startGame } from "../player.js";
import { openStakePage } from "./stake-page.js";

openStakePage(({ stake, rules }, commitment) => {
  const clock = findInput("[name=clock][value=on]").checked;
  const field = findInput("#invite");
  const invite = (!field.closest("[hidden]") && field.value.trim()) || undefined;
  const unrated = findInput("#unrated").checked || undefined;
  const terms = { opponent: "friend", stake, rules, clock, invite, unrated };
  return startGame("/games", terms, commitment);
});
