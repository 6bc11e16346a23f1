// What MDN's compatibility data says of the oldest browsers. A feature is named by its key there.

import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const data = require("@mdn/browser-compat-data");

export const FLOOR = require("./floor.json");

/**
 * One use of a feature, or one piece of source that could not be read.
 * @typedef {{line: number, feature: string, prefixes?: string[]}} Use
 * @typedef {{line: number, fault: string}} Fault
 */

/** @param {string} feature such as "api.AbortSignal.timeout_static" */
export const entry = (feature) =>
  feature.split(".").reduce((at, key) => (at && Object.hasOwn(at, key) ? at[key] : null), data);

/** @param {string[]} features */
export const firstKnown = (features) => features.find((feature) => entry(feature)?.__compat);

/**
 * Every feature below this one, at any depth.
 * @param {string} feature
 * @returns {string[]}
 */
export function below(feature) {
  const keys = Object.keys(entry(feature) ?? {}).filter((key) => key !== "__compat");
  return keys.flatMap((key) => [`${feature}.${key}`, ...below(`${feature}.${key}`)]);
}

/**
 * The browsers of the floor that lack a feature. Partial support counts as support.
 * @param {string} feature
 * @param {string[]} prefixes vendor prefixes under which the source also asks for it
 */
export function lacking(feature, prefixes = []) {
  const { support } = entry(feature).__compat;
  const has = (browser, version) =>
    [support[browser] ?? []]
      .flat()
      .filter((span) => !span.flags && !span.alternative_name)
      .filter((span) => !span.prefix || prefixes.includes(span.prefix))
      .some((span) => isBy(span.version_added, version) && !isBy(span.version_removed, version));
  return Object.entries(FLOOR.browsers)
    .filter(([browser, version]) => !has(browser, version))
    .map(([browser, version]) => `${data.browsers[browser].name} ${version}`);
}

/**
 * @param {string | false | undefined} release such as "16.4", "≤37" or "preview"
 * @param {string} version
 */
function isBy(release, version) {
  const number = /[\d.]+/.exec(release || "")?.[0];
  return Boolean(number) && number.localeCompare(version, "en", { numeric: true }) <= 0;
}
