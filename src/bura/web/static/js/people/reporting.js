// Reporting a player, from their profile.

import { post } from "../api.js";
import { find, findDialog } from "../dom.js";
import { serveForms } from "../forms.js";
import { loadProfile } from "../player.js";

serveForms({
  async "send-report"({ text }) {
    await loadProfile();
    await post("/reports", { name: find("#report").dataset.name, text });
    findDialog("#report-dialog").close();
    find("#report").hidden = true;
    const thanks = find("#reported");
    thanks.textContent = thanks.dataset.words ?? "";
    thanks.focus();
  },
});
