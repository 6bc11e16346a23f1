// The built-ins and Web APIs that scripts use. TypeScript says whose member a name is.

import { createRequire } from "node:module";
import { SyntaxKind } from "typescript/ast";
import { API, isIntersectionType, isUnionType, TypeFlags } from "typescript/sync";
import { usesInStyles } from "./styles.js";
import { below, entry, firstKnown } from "./support.js";

/** @import {Use} from "./support.js" */

// TypeScript's API calls this, and Debian 12's Node 18 lacks it.
process.getBuiltinModule ??= createRequire(import.meta.url);

const OPTIONS = { allowJs: true, checkJs: true, strict: true, lib: ["esnext", "dom"], types: [] };
const GROUPS = ["javascript.builtins", "javascript.builtins.Intl", "api"];

// Where TypeScript and the data name one thing differently.
const RENAMED = [
  [/^Readonly/, ""],
  [/^(Big)?(Int|Uint|Float)\d+\w*Array$/, "TypedArray"],
  [/^IteratorObject$/, "Iterator"],
  [/^NodeListOf$/, "NodeList"],
];

// What a method of an untyped value, such as parsed JSON, is taken to belong to.
const LIKELY_OWNERS = ["Array", "String", "Set"].map((name) => `javascript.builtins.${name}`);

/**
 * @param {string[]} paths absolute
 * @returns {Map<string, Use[]>}
 */
export function usesOfApis(paths) {
  const compiler = new API();
  try {
    const program = compiler.createProgram(paths, OPTIONS);
    return new Map(paths.map((path) => [path, new Script(program, path).uses()]));
  } finally {
    compiler.close();
  }
}

class Script {
  constructor(program, path) {
    this.checker = program.getProject().checker;
    this.file = program.getSourceFile(path);
  }

  uses() {
    const found = [];
    const visit = (node) => {
      for (const feature of this.featuresOf(node).filter(Boolean)) {
        const start = (node.name ?? node).getStart();
        found.push({ line: this.file.getLineAndCharacterOfPosition(start).line + 1, feature });
      }
      node.forEachChild(visit);
    };
    visit(this.file);
    return found;
  }

  featuresOf(node) {
    if (node.kind === SyntaxKind.CallExpression || node.kind === SyntaxKind.NewExpression) {
      return this.featuresOfCall(node);
    }
    if (node.parent?.kind === SyntaxKind.ObjectBindingPattern) {
      const source = node.parent.parent.initializer ?? node.parent;
      return [this.member(source, (node.propertyName ?? node.name).text)];
    }
    return [this.named(node)];
  }

  /** The feature that an expression stands for, if any. */
  named(node) {
    switch (node.kind) {
      case SyntaxKind.Identifier:
        return this.isGlobal(node) ? global(node.text) : undefined;
      case SyntaxKind.PropertyAccessExpression:
        return this.member(node.expression, node.name.text, node.parent.expression === node);
      case SyntaxKind.ElementAccessExpression:
        return this.member(node.expression, stringOf(node.argumentExpression));
    }
  }

  isGlobal(identifier) {
    const { name, propertyName } = identifier.parent;
    if (name === identifier || propertyName === identifier || !global(identifier.text))
      return false;
    return isBuiltIn(this.checker.getSymbolAtLocation(identifier));
  }

  member(expression, name, isCalled = false) {
    if (!name) return undefined;
    const receiver = withoutCasts(expression);
    const parent = this.named(receiver);
    if (isClassOrNamespace(parent)) {
      return firstKnown([`${parent}.${name}_static`, `${parent}.${name}`]);
    }
    const type = this.checker.getTypeAtLocation(receiver);
    const owners = type.flags & TypeFlags.Any && isCalled ? LIKELY_OWNERS : this.ownersOf(type);
    if (owners.includes("api.Window") || receiver.text === "globalThis") return global(name);
    return firstKnown([
      ...owners.flatMap((owner) => [`${owner}.${name}`, `${owner}.${handlerEvent(name)}`]),
      ...(owners.includes("api.CSSStyleDeclaration") ? [styleProperty(name)] : []),
    ]);
  }

  /** The built-in interfaces that a value has, from the most derived. */
  ownersOf(type) {
    const apparent = this.checker.getApparentType(type);
    if (isUnionType(apparent) || isIntersectionType(apparent)) {
      return apparent.getTypes().flatMap((part) => this.ownersOf(part));
    }
    if (this.checker.isTupleType(apparent)) return ["javascript.builtins.Array"];
    const symbol = apparent.getSymbol();
    if (!symbol) return [];
    const names = isBuiltIn(symbol) ? [symbol.name, renamed(symbol.name)] : [];
    const bases = this.checker.getDeclaredTypeOfSymbol(symbol).getBaseTypes() ?? [];
    return [
      ...names.flatMap((name) => GROUPS.map((group) => `${group}.${name}`)).filter(entry),
      ...bases.flatMap((base) => this.ownersOf(base)),
    ];
  }

  /** What a call's arguments ask for: options, an event, or some CSS. */
  featuresOfCall(call) {
    const callee = this.named(call.expression) ?? "";
    const name = callee.split(".").at(-1);
    const text = stringOf(call.arguments?.[0]);
    const features = keysOf(call.arguments).map((option) => optionOf(callee, option));
    if (call.kind === SyntaxKind.NewExpression) features.push(firstKnown([`${callee}.${name}`]));
    if (name === "animate") features.push(...animatedBy(call.arguments[0]));
    if (!text) return features;

    if (name === "addEventListener") features.push(this.event(call.expression.expression, text));
    if (name === "setProperty") features.push(firstKnown([styleProperty(text)]));
    if (name === "matchMedia") features.push(...inStyles(text, "mediaQueryList"));
    if (text.includes(":") && this.takesSelector(call)) {
      features.push(...inStyles(text, "selectorList"));
    }
    return features;
  }

  event(target, type) {
    const owners = target ? this.ownersOf(this.checker.getTypeAtLocation(target)) : ["api.Window"];
    return firstKnown([...owners, "api.Element"].map((owner) => `${owner}.${type}_event`));
  }

  takesSelector(call) {
    const [first] = this.checker.getResolvedSignature(call)?.getParameters() ?? [];
    return /^selectors?$/.test(first?.name);
  }
}

const global = (name) =>
  firstKnown([
    `javascript.builtins.${name}`,
    `api.${name}`,
    `api.Window.${name}`,
    `api.Window.${handlerEvent(name)}`,
    `api.EventTarget.${name}`,
  ]);

const handlerEvent = (name) => name.replace(/^on(.+)/, "$1_event");

const styleProperty = (name) =>
  `css.properties.${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;

const isClassOrNamespace = (feature) => /\.[A-Z][a-zA-Z\d]*$/.test(feature) && !/_/.test(feature);

/** Declared by TypeScript's own libraries, or too new even for them. */
const isBuiltIn = (symbol) =>
  symbol?.declarations.every(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path)) ?? true;

const renamed = (name) => RENAMED.reduce((text, [from, to]) => text.replace(from, to), name);

const stringOf = (node) => (node?.kind === SyntaxKind.StringLiteral ? node.text : undefined);

const inStyles = (text, context) => usesInStyles(text, context).map(({ feature }) => feature);

/** A cast to `any` silences TypeScript, and must not silence this. */
function withoutCasts(node) {
  const isWrapper = [SyntaxKind.ParenthesizedExpression, SyntaxKind.AsExpression].includes(
    node.kind,
  );
  return isWrapper ? withoutCasts(node.expression) : node;
}

/** The keys of those that are object literals. */
const keysOf = (nodes = []) =>
  nodes
    .filter((node) => node.kind === SyntaxKind.ObjectLiteralExpression)
    .flatMap((node) => node.properties.map((property) => property.name?.text))
    .filter(Boolean);

const animatedBy = (keyframes) =>
  keysOf(keyframes.elements ?? [keyframes]).map((key) => firstKnown([styleProperty(key)]));

/** The data spells an option in three ways, and files a constructor under its class. */
function optionOf(callee, option) {
  const spellings = [
    `options_${option}_parameter`,
    `${option}_option`,
    `options_parameter.${option}`,
  ];
  return below(callee).find((feature) => spellings.some((end) => feature.endsWith(`.${end}`)));
}
