// Fails if a script or a style sheet needs more than the browsers in floor.json have.
// Usage: node scripts/compat/lint.js [FOLDER]

import { readdirSync, readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { usesOfApis } from "./apis.js";
import { usesInStyles } from "./styles.js";
import { FLOOR, lacking } from "./support.js";
import { usesInSyntax } from "./syntax.js";

/** @import {Fault, Use} from "./support.js" */

const STATIC = fileURLToPath(new URL("../../src/bura/web/static", import.meta.url));
const ALLOWANCE = /(?:\/\/|\/\*) compat-allow (\S+): \w/;

/**
 * @param {string} text
 * @param {(Use | Fault)[]} uses
 * @returns {Fault[]}
 */
function faultsOf(text, uses) {
  const allowances = allowancesIn(text);
  const needless = new Set(allowances);
  const faults = uses.flatMap(({ line, feature, prefixes, fault }) => {
    if (fault) return [{ line, fault }];
    const browsers = lacking(feature, prefixes);
    if (!browsers.length || isHarmless(feature)) return [];
    const allowance = allowances.find((one) => one.feature === feature && one.covers === line);
    needless.delete(allowance);
    return allowance ? [] : [{ line, fault: `${feature} is not in ${browsers.join(", ")}` }];
  });
  for (const { line, feature } of needless) {
    faults.push({ line, fault: `nothing on the next line needs this allowance of ${feature}` });
  }
  return faults.sort((a, b) => a.line - b.line);
}

/**
 * Each covers the first line below it that is not another allowance.
 * @param {string} text
 */
function allowancesIn(text) {
  const features = text.split("\n").map((line) => ALLOWANCE.exec(line)?.[1]);
  return features.flatMap((feature, at) =>
    feature ? [{ feature, line: at + 1, covers: features.indexOf(undefined, at) + 1 }] : [],
  );
}

/** @param {string} feature */
const isHarmless = (feature) =>
  Object.keys(FLOOR.harmless).some((listed) => `${feature}.`.startsWith(`${listed}.`));

const folder = resolve(process.argv[2] ?? STATIC);
const paths = readdirSync(folder, { recursive: true })
  .filter((name) => /\.(css|js)$/.test(name))
  .map((name) => resolve(folder, name))
  .sort();
if (!paths.length) throw new Error(`${folder} holds no scripts or style sheets`);

const apis = usesOfApis(paths.filter((path) => path.endsWith(".js")));
const report = paths.flatMap((path) => {
  const text = readFileSync(path, "utf8");
  const uses = apis.has(path) ? [...usesInSyntax(text), ...apis.get(path)] : usesInStyles(text);
  return faultsOf(text, uses).map(({ line, fault }) => `${relative(".", path)}:${line}: ${fault}`);
});

for (const line of new Set(report)) console.log(line);
if (report.length) {
  console.error("docs/contributing.md says how to allow a use that is guarded or harmless.");
  process.exitCode = 1;
} else {
  console.error(`${paths.length} files need nothing that the oldest browsers lack.`);
}
