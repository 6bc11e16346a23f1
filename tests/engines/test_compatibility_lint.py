"""scripts/compat/lint.js, on planted uses. Each is a file, and one run reads them all."""

import subprocess
from pathlib import Path

import pytest

LINT = Path(__file__).parents[2] / "scripts/compat/lint.js"

# The source, and what the lint must say of it.
REFUSED_SCRIPTS = {
    "class A { static {} }": "initialization_blocks is not in Safari 15.4",
    "/(?<=a)b/;": "lookbehind_assertion",
    "new RegExp(`(?<!${1})b`);": "lookbehind_assertion",
    "/[a--b]/v;": "not ES2022",
    "import a from './a.json' with { type: 'json' };": "not ES2022",
    "import.meta.resolve('./a.js');": "import_meta.resolve",
    "[1].findLast(Boolean);": "Array.findLast is not in Firefox 100",
    "Object.freeze([1]).toSorted();": "Array.toSorted",
    "JSON.parse('[]').toReversed();": "Array.toReversed",
    "new Uint8Array().toSorted();": "TypedArray.toSorted",
    "new Map().keys().toArray();": "Iterator.toArray",
    "'a'.isWellFormed();": "String.isWellFormed",
    "Object.groupBy([], String);": "Object.groupBy",
    "new Intl.Segmenter();": "Intl.Segmenter",
    "new Intl.NumberFormat('fa', { roundingMode: 'floor' });": "options_roundingMode_parameter",
    "AbortSignal.timeout(1);": "AbortSignal.timeout_static is not in Safari 15.4, Safari on iOS",
    "window.AbortSignal['any']([]);": "AbortSignal.any_static",
    "const { canParse } = URL;": "URL.canParse_static",
    "Response.json({});": "Response.json_static",
    "requestIdleCallback(() => {});": "Window.requestIdleCallback",
    "globalThis.requestIdleCallback(() => {});": "Window.requestIdleCallback",
    "new CompressionStream('gzip');": "api.CompressionStream",
    "document.querySelector('form')?.requestSubmit();": "HTMLFormElement.requestSubmit",
    "/** @param {HTMLElement} box */ (box) => { box.inert = true; };": "HTMLElement.inert",
    "class Own extends HTMLElement { f() { this.showPopover(); } }": "HTMLElement.showPopover",
    "document.body.ariaLabel = 'a';": "Element.ariaLabel",
    "/** @type {any} */ (navigator).vibrate(1);": "Navigator.vibrate",
    "document.body.addEventListener('scrollend', () => {});": "scrollend_event",
    "document.querySelector('p:has(a)');": "css.selectors.has",
    "document.body.style.containerType = 'size';": "css.properties.container-type",
    "document.body.style.setProperty('rotate', '1deg');": "css.properties.rotate",
    "document.body.animate([{ scale: 0 }, { scale: 1 }], 1);": "css.properties.scale",
    "matchMedia('(width > 1px)');": "range_syntax",
    "// compat-allow api.Navigator.share:\nnavigator.share;": "Navigator.share is not in",
    "// compat-allow api.Navigator.share: why\n\nnavigator.share;": "Navigator.share is not in",
    "// compat-allow api.Navigator.share: why\nnavigator.vibrate;": "Navigator.vibrate is not in",
    "// compat-allow api.Navigator.share: why\nnavigator.language;": "nothing on the next line",
}
REFUSED_STYLES = {
    "a { translate: 1px }": "css.properties.translate is not in Chrome 100",
    "a { user-select: none }": "css.properties.user-select is not in Safari 15.4",
    "a { overflow: clip }": "overflow.clip",
    "a { display: flex; align-content: start }": "align-content.start",
    "a { color: color-mix(in srgb, red, blue) }": "color-mix",
    "a { color: oklch(0.5 0.1 20) }": "oklch",
    "a { color: rgb(from red r g b) }": "relative_syntax",
    "a { width: calc(1px * sin(1deg)) }": "css.types.sin",
    "a { height: 100dvh }": "viewport_percentage_units_dynamic",
    "a { width: 1cqi }": "container_query_length_units",
    "a { height: 1lh }": "length.lh",
    "a { height: 1vh; height: calc(1dvh - var(--a)) }": "units_dynamic",
    "a { --a: 1vh; --a: 1dvh }": "units_dynamic",
    "a { top: anchor(top) }": "anchor",
    "a:has(b) { top: 0 }": "css.selectors.has",
    "a:nth-child(2 of b) { top: 0 }": "of_syntax",
    "a { & b { top: 0 } }": "css.selectors.nesting",
    "a { top: 0; b { top: 0 } }": "cannot be read",
    "@container (min-width: 1px) { a { top: 0 } }": "css.at-rules.container",
    "@starting-style { a { top: 0 } }": "css.at-rules.starting-style",
    "@media (width > 1px) { a { top: 0 } }": "range_syntax",
    "@media (scripting: none) { a { top: 0 } }": "media.scripting",
    "@supports (display: grid) { a { height: 1dvh } }": "units_dynamic",
    "@supports not (height: 1dvh) { a { height: 1dvh } }": "units_dynamic",
}
ALLOWED_SCRIPTS = [
    "class A { #a = [1].at(-1) ?? Object.hasOwn({}, 'a'); }",
    "new AbortController().signal.throwIfAborted();",
    "fetch('/').then((answer) => answer.json());",
    "const own = { findLast() {}, inert: true }; own.findLast(own.inert);",
    "class Highlight { clear() {} } new Highlight().clear();",
    "/\\(?<=/;",
    "document.body.focus({ preventScroll: true });",
    "// compat-allow api.Navigator.share: it is tested for\nnavigator.share?.({});",
]
ALLOWED_STYLES = [
    "a:is(:focus-visible) { inset: 0; aspect-ratio: 1; width: min(1px, 1vw) }",
    "a { height: 1vh; height: 1dvh }",
    "a { -webkit-user-select: none; user-select: none }",
    "a { display: grid; align-content: start }",
    "a { cursor: pointer; clip: rect(0 0 0 0) }",
    "@supports (height: 1dvh) { a { --a: 1dvh } }",
    "@supports selector(:has(a)) { a:has(b) { top: 0 } }",
    "a {\n/* compat-allow css.properties.scale: a flourish */\nscale: 2 }",
]


def lint(folder, scripts, styles):
    """The exit status, and what was said of each source."""
    names = {source: f"{at}.js" for at, source in enumerate(scripts)}
    names |= {source: f"{at}.css" for at, source in enumerate(styles)}
    for source, name in names.items():
        (folder / name).write_text(source + ("\nexport {};" if source in scripts else ""))
    done = subprocess.run(["node", LINT, "."], cwd=folder, stdout=subprocess.PIPE, text=True)
    lines = done.stdout.splitlines()
    return done.returncode, {
        source: "\n".join(line for line in lines if line.startswith(f"{name}:"))
        for source, name in names.items()
    }


@pytest.fixture(scope="module")
def refusals(tmp_path_factory):
    status, said = lint(tmp_path_factory.mktemp("refused"), REFUSED_SCRIPTS, REFUSED_STYLES)
    assert status == 1
    return said


@pytest.mark.parametrize(("source", "words"), (REFUSED_SCRIPTS | REFUSED_STYLES).items())
def test_what_one_of_the_oldest_browsers_lacks_is_refused(refusals, source, words):
    assert words in refusals[source]


def test_what_they_all_have_and_what_is_guarded_passes(tmp_path):
    status, said = lint(tmp_path, ALLOWED_SCRIPTS, ALLOWED_STYLES)
    assert ({source: words for source, words in said.items() if words}, status) == ({}, 0)


def test_a_finding_names_its_file_and_line(tmp_path):
    script, style = "// «بورا»\nAbortSignal\n  .timeout(1);", "a {\n  scale: 2;\n}"
    _, said = lint(tmp_path, [script], [style])
    assert (said[script][:8], said[style][:9]) == ("0.js:3: ", "0.css:2: ")
