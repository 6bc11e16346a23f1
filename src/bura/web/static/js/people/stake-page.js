// A page whose stake box makes an offer to people, and then goes to it.

import { messageOf } from "../api.js";
import { loadProfile } from "../player.js";
import { StakeBox } from "../stake-box.js";

/** @import {Terms} from "../types.js" */

/** @param {(terms: Terms, commitment: string) => Promise<{id: string}>} offer */
export function openStakePage(offer) {
  const stakeBox = new StakeBox(async (terms, commitment) => {
    const { id } = await offer(terms, commitment);
    location.assign(`/games/${id}`);
    // The button stays busy until the page goes, or a second tap would stake again.
    await new Promise((resolve) => addEventListener("pagehide", resolve, { once: true }));
  });

  return loadProfile().catch((error) => stakeBox.refuse(messageOf(error)));
}
