// What the server told this page, so that no script has to know the rules.

import { embedded } from "./dom.js";

/**
 * @type {{
 *   least: number,
 *   most: number,
 *   ranks: string[],
 *   points: Record<string, number>,
 *   botNames: Record<string, string>,
 * }}
 */
export const FACTS = embedded("facts");
