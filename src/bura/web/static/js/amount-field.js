// A field for an amount. A grouped number stays grouped as digits come and go, and in its order.

const DIGIT = "0-9۰-۹٠-٩";
const ZEROS = ["0", "۰", "٠"];
const NO_BREAK_SPACE = "\u00a0";
const DECIMAL_MARK = new Intl.NumberFormat(document.documentElement.lang).format(0.5)[1];

const GROUPED = new RegExp(
  `^[${DIGIT}]{1,3}([,٬،' \u00a0\u202f])[${DIGIT}]{3}(?:\\1[${DIGIT}]{3})*(?![${DIGIT}])`,
);
const ANY_DIGIT = new RegExp(`[${DIGIT}]`, "g");
const SPACE_IN_NUMBER = new RegExp(`([${DIGIT}]) (?=[${DIGIT}])`, "g");

/** @typedef {{text: string, caret: number}} Typing */

/** @param {HTMLInputElement} input */
export function keepGrouped(input) {
  let before = "";
  input.addEventListener("beforeinput", () => {
    const replacesAll = input.selectionStart === 0 && input.selectionEnd === input.value.length;
    before = replacesAll ? "" : input.value;
  });
  input.addEventListener("input", (event) => {
    // compat-allow api.InputEvent.isComposing: only Android's keyboards compose digits
    const { inputType = "", data, isComposing } = /** @type {InputEvent} */ (event);
    const typed = { text: input.value, caret: input.selectionEnd ?? input.value.length };
    const addsOnlyDigits = !(data ?? "").replace(ANY_DIGIT, "");
    const isEdit = addsOnlyDigits && /^(insert|delete)/.test(inputType);
    const { text, caret } = (isEdit && regroup(before, typed, inputType)) || typed;
    before = "";
    // Beside Persian words, plain spaces would set the groups out from right to left.
    const hasPersianWords = /[آ-ی]/.test(text);
    const shown = hasPersianWords ? text.replace(SPACE_IN_NUMBER, `$1${NO_BREAK_SPACE}`) : text;
    input.dir = hasPersianWords ? "rtl" : "ltr";
    if (isComposing || shown === input.value) return;
    input.value = shown;
    input.setSelectionRange(caret, caret);
  });
}

/**
 * Deleting a first digit may leave zeros in front, which stay so that another can be typed there.
 * @param {string} text
 */
export function withoutLeadingZeros(text) {
  const [whole, mark] = GROUPED.exec(text) ?? [];
  // With anything after it, "0,025" may be a fraction of a million.
  if (whole !== text || mark === DECIMAL_MARK) return text;
  return text.replace(/^[0۰٠][^1-9۱-۹١-٩]*(?=[1-9۱-۹١-٩])/, "");
}

/**
 * Only a number that was grouped is touched: in any other, a comma may be a decimal mark.
 * @param {string} before
 * @param {Typing} typed
 * @param {string} inputType
 * @returns {Typing | undefined}
 */
function regroup(before, { text, caret }, inputType) {
  const [old, mark] = GROUPED.exec(before) ?? [];
  if (!old || mark === DECIMAL_MARK) return undefined;
  const rest = before.slice(old.length);
  const whole = text.slice(0, text.length - rest.length);
  const isInWhole = text.endsWith(rest) && caret <= whole.length;
  if (!isInWhole || whole.replace(ANY_DIGIT, "").replaceAll(mark, "")) return undefined;

  const [left, right] = [whole.slice(0, caret), whole.slice(caret)].map(digitsOf);
  // Deleting only a mark would do nothing, so the digit beyond it goes.
  if (left.length + right.length === digitsOf(old).length) {
    if (inputType === "deleteContentBackward") left.pop();
    if (inputType === "deleteContentForward") right.shift();
  }
  const digits = [...left, ...right].map((digit) => inScriptOf(old[0], digit));
  const groups = digits.map((digit, index) =>
    index && (digits.length - index) % 3 === 0 ? mark + digit : digit,
  );
  return { text: groups.join("") + rest, caret: groups.slice(0, left.length).join("").length };
}

/**
 * @param {string} text
 * @returns {string[]}
 */
const digitsOf = (text) => text.match(ANY_DIGIT) ?? [];

/**
 * @param {string} model a digit
 * @param {string} digit
 */
function inScriptOf(model, digit) {
  /** @param {string} each */
  const zeroOf = (each) =>
    Math.max(...ZEROS.filter((zero) => zero <= each).map((zero) => zero.charCodeAt(0)));
  return String.fromCharCode(zeroOf(model) + digit.charCodeAt(0) - zeroOf(digit));
}
