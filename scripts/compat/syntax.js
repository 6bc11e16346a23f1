// The syntax that a script uses. One construct that a browser cannot parse loses the whole file.

import { parse } from "acorn";
import { full } from "acorn-walk";
import { FLOOR } from "./support.js";

/** @import {Fault, Use} from "./support.js" */

/**
 * Later editions are refused whole. The walk finds what browsers added late to earlier ones.
 * @param {string} text
 * @returns {(Use | Fault)[]}
 */
export function usesInSyntax(text) {
  let tree;
  try {
    tree = parse(text, { ecmaVersion: FLOOR.ecmascript, sourceType: "module", locations: true });
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return [{ line: error.loc.line, fault: `not ES${FLOOR.ecmascript}: ${error.message}` }];
  }
  const found = [];
  full(tree, (node) => {
    const feature = featureOf(node);
    if (feature) found.push({ line: node.loc.start.line, feature });
  });
  return found;
}

function featureOf(node) {
  if (node.type === "StaticBlock") return "javascript.classes.static.initialization_blocks";
  if (node.type === "MemberExpression" && node.object.type === "MetaProperty") {
    return node.property.name === "resolve" && "javascript.operators.import_meta.resolve";
  }
  const unescaped = patternOf(node)?.replace(/\\./g, "_") ?? "";
  return /\(\?<[=!]/.test(unescaped) && "javascript.regular_expressions.lookbehind_assertion";
}

/** As much of a regular expression's source as is written out. */
function patternOf(node) {
  if (node.callee?.name !== "RegExp") return node.regex?.pattern;
  const [source] = node.arguments;
  return (
    (source?.quasi ?? source)?.quasis?.map((part) => part.value.cooked).join("_") ?? source?.value
  );
}
