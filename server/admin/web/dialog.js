// Asks for an action's details, or only for consent. After a refusal it stays open with what was typed.
import { button, element } from "./dom.js";
import { messageOf } from "./format.js";
import { notify } from "./notice.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"text" | "checkbox"} [type] A checkbox holds "true" or "".
 * @property {[value: string, label: string][]} [choices]
 * @property {string[]} [suggestions] Offered, though anything may be typed.
 * @property {string} [value]
 * @property {string} [placeholder]
 * @property {string} [hint]
 * @property {boolean} [required]
 * @property {[name: string, value: string]} [onlyIf] Shown while that field has that value.
 */

/** @typedef {(name: string) => string} Typed What a field holds. */

/** @typedef {{done: string, dropped?: string[]}} Outcome A success, and what it cost. */

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} [text]
 * @property {Field[]} [fields]
 * @property {HTMLElement[]} [parts] Shown after the fields.
 * @property {boolean} [wide]
 * @property {string} verb
 * @property {boolean} [destructive]
 * @property {(typed: Typed) => Promise<string | Outcome>} run Gives the words that report its success.
 */

/** @param {Field} field */
function controlFor(field) {
  if (field.choices) return element("select", "", ...field.choices.map(([value, label]) => new Option(label, value)));
  const input = element("input");
  input.type = field.type ?? "text";
  input.placeholder = field.placeholder ?? "";
  input.autocomplete = "off";
  input.autocapitalize = "none";
  return input;
}

/** @param {Field} field */
function fieldRow(field) {
  const control = controlFor(field);
  control.id = `field-${field.name}`;
  control.name = field.name;
  control.required = field.required ?? false;
  if (field.value !== undefined) control.value = field.value;
  const label = element("label", "", field.label);
  label.htmlFor = control.id;
  const isSwitch = field.type === "checkbox";
  const node = isSwitch ? element("div", "switch", control, label) : element("div", "field", label, control);
  if (field.suggestions) {
    const list = node.appendChild(element("datalist", "", ...field.suggestions.map((value) => new Option(value))));
    list.id = `suggestions-${field.name}`;
    control.setAttribute("list", list.id);
  }
  if (field.hint) {
    const hint = node.appendChild(element("p", "hint", field.hint));
    hint.id = `hint-${field.name}`;
    control.setAttribute("aria-describedby", hint.id);
  }
  const read = () => (isSwitch ? (control.matches(":checked") ? "true" : "") : control.value);
  return { field, control, node, read };
}

/**
 * Only the body scrolls, so the footer with its refusal and buttons is in view in a window of any height.
 * @param {string} title @param {HTMLElement[]} body @param {HTMLElement[]} footer
 */
function dialogOf(title, body, footer) {
  const parts = [element("h2", "", title), element("div", "body", ...body), element("footer", "", ...footer)];
  const form = element("form", "", ...parts);
  const dialog = element("dialog", "", form);
  dialog.setAttribute("aria-label", title);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  return { dialog, form };
}

/**
 * A dialog that only shows something. It closes before one of its actions begins.
 * @param {string} title @param {HTMLElement[]} body @param {[verb: string, act: () => unknown][]} [actions]
 */
export function showFacts(title, body, actions = []) {
  const closeAnd = (/** @type {() => unknown} */ act) => () => {
    dialog.close();
    return act();
  };
  const buttons = actions.map(([verb, act]) => button(verb, closeAnd(act)));
  const close = button("Close", () => dialog.close(), "primary");
  const { dialog } = dialogOf(title, body, [element("div", "buttons", ...buttons, close)]);
  dialog.classList.add("wide");
  dialog.showModal();
  close.focus();
}

/** Losses stay on the screen until they are dismissed. @param {string | Outcome} outcome */
function report(outcome) {
  const { done, dropped = [] } = typeof outcome === "string" ? { done: outcome } : outcome;
  notify(done);
  if (dropped.length === 0) return;
  const losses = element("ul", "losses", ...dropped.map((sentence) => element("li", "", sentence)));
  const dismiss = element("div", "buttons", button("OK", () => dialog.close(), "primary"));
  const { dialog } = dialogOf(done, [element("p", "", "The match could not keep everything:"), losses], [dismiss]);
  dialog.showModal();
}

/** @param {Question} question */
export function ask(question) {
  const rows = (question.fields ?? []).map(fieldRow);
  const error = element("p", "error");
  error.setAttribute("role", "alert");
  const cancel = button("Cancel", () => dialog.close());
  const submit = element("button", question.destructive ? "primary danger" : "primary", question.verb);
  const body = [...rows.map((row) => row.node), ...(question.parts ?? [])];
  if (question.text) body.unshift(element("p", "", question.text));
  const { dialog, form } = dialogOf(question.title, body, [error, element("div", "buttons", cancel, submit)]);
  dialog.classList.toggle("wide", Boolean(question.wide));

  /** @type {Typed} */
  const typed = (name) => rows.find((row) => row.field.name === name)?.read() ?? "";
  const showFieldsInUse = () => {
    for (const { field, control, node } of rows)
      if (field.onlyIf) node.hidden = control.disabled = typed(field.onlyIf[0]) !== field.onlyIf[1];
  };
  showFieldsInUse();
  form.addEventListener("change", showFieldsInUse);

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (submit.hasAttribute("aria-disabled")) return;
    submit.setAttribute("aria-disabled", "true");
    error.textContent = "";
    try {
      const outcome = await question.run(typed);
      dialog.close();
      report(outcome);
    } catch (failure) {
      if (dialog.open) error.textContent = messageOf(failure);
      else notify(messageOf(failure), "bad");
    }
    submit.removeAttribute("aria-disabled");
  });
  dialog.showModal();
}
