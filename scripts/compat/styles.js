// The features that a style sheet uses.

import { find, generate, parse, property as propertyNamed, walk } from "css-tree";
import { below, entry, firstKnown, lacking } from "./support.js";

/** @import {Fault, Use} from "./support.js" */

// The data files a function under its type, and a family of units under one key.
const FUNCTIONS = byDescription("css.types", /^<code>([\w-]+)\(\)<\/code>/g);
const UNITS = byDescription("css.types.length", /<code>(\w+)<\/code>/g);

/**
 * @param {string} text
 * @param {string} context what the text is, in css-tree's words
 * @returns {(Use | Fault)[]}
 */
export function usesInStyles(text, context = "stylesheet") {
  const found = [];
  const onParseError = ({ line, message }) =>
    found.push({ line, fault: `cannot be read: ${message}` });
  const tree = parse(text, { context, positions: true, parseCustomProperty: true, onParseError });
  const tested = []; // what each enclosing @supports asks for
  walk(tree, {
    enter(node) {
      if (isSupports(node)) tested.push(testedBy(node.prelude));
      if (node.type === "Declaration" && hasFallback(node, this.block)) return this.skip;
      for (const feature of featuresOf(node, this)) {
        if (tested.flat().includes(feature)) continue;
        const prefixes = prefixesBeside(this.declaration ?? node, this.block);
        found.push({ line: node.loc.start.line, feature, prefixes });
      }
      if (node.type === "AtrulePrelude" && isSupports(this.atrule)) return this.skip;
    },
    leave(node) {
      if (isSupports(node)) tested.pop();
    },
  });
  return found;
}

/**
 * @param {string} group
 * @param {RegExp} naming
 */
function byDescription(group, naming) {
  const features = new Map();
  const shallowFirst = below(group).sort((a, b) => a.split(".").length - b.split(".").length);
  for (const feature of shallowFirst) {
    for (const [, name] of entry(feature).__compat?.description?.matchAll(naming) ?? []) {
      if (!features.has(name)) features.set(name, feature);
    }
  }
  return features;
}

function featuresOf(node, within) {
  return candidates(node, within).filter((feature) => feature && firstKnown([feature]));
}

function candidates(node, { atrule, rule, block, declaration, function: call }) {
  const name = typeof node.name === "string" ? node.name.toLowerCase() : "";
  // A name with a vendor's prefix is meant for that vendor alone.
  if (/^-\w/.test(name || node.property)) return [];
  const property = declaration && `css.properties.${declaration.property}`;
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${name}`, rule && "css.selectors.nesting"];
    case "Rule":
      return [rule && "css.selectors.nesting"];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${name}`];
    case "Nth":
      return [node.selector && "css.selectors.nth-child.of_syntax"];
    case "Feature": {
      const feature = `css.at-rules.media.${name.replace(/^(min|max)-/, "")}`;
      return [feature, `${feature}.${node.value?.name}`];
    }
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "Declaration": {
      const descriptor = `css.at-rules.${atrule?.name}.${node.property}`;
      return [firstKnown([descriptor, `css.properties.${node.property}`])];
    }
    case "Dimension":
      return [UNITS.get(node.unit.toLowerCase())];
    case "Function":
      if (declaration?.property === "clip") return []; // its rect() is not the newer shape
      return [firstKnown([`${property}.${name}`, FUNCTIONS.get(name) ?? `css.types.${name}`])];
    case "Identifier": {
      // The data dates these two by flexbox, which had them years after grids.
      if (/^(start|end)$/.test(name) && isGrid(block)) return [];
      if (!call) return [`${property}.${name}`, `css.types.global_keywords.${name}`];
      const subfeature = { from: "relative_syntax", in: "interpolation_color_space" }[name] ?? name;
      return [`${FUNCTIONS.get(call.name)}.${subfeature}`];
    }
    default:
      return [];
  }
}

function featuresIn(tree) {
  const features = [];
  walk(tree, function (node) {
    features.push(...featuresOf(node, this));
  });
  return features;
}

const isSupports = (node) => node?.type === "Atrule" && node.name === "supports";

/** Under `not` or `or`, a block may apply in a browser that lacks what the condition names. */
const testedBy = (condition) =>
  /\b(not|or)\b/.test(generate(condition)) ? [] : featuresIn(condition);

const declarationsOf = (block) =>
  block?.children.toArray().filter((node) => node.type === "Declaration") ?? [];

const isGrid = (block) =>
  declarationsOf(block).some((node) => /^display:(inline-)?grid$/.test(generate(node)));

/**
 * A browser drops a declaration that it cannot parse, and an earlier one stands. That fails with
 * var() and with a custom property, whose values are parsed only after they have won the cascade.
 */
function hasFallback(declaration, block) {
  const isVar = (node) => node.type === "Function" && node.name === "var";
  if (declaration.property.startsWith("--") || find(declaration, isVar)) return false;
  const all = declarationsOf(block);
  return all
    .slice(0, all.indexOf(declaration))
    .filter((earlier) => earlier.property === declaration.property)
    .some((earlier) => featuresIn(earlier).every((feature) => !lacking(feature).length));
}

/** The vendor prefixes under which the same block also sets this property. */
function prefixesBeside(declaration, block) {
  return declarationsOf(block)
    .map((other) => propertyNamed(other.property))
    .filter(({ basename }) => basename === declaration.property)
    .map(({ prefix }) => prefix);
}
