// A room's settings as a form. All that it knows of them comes from the server's table.
import { button, element, setText } from "./dom.js";

/** @import { Setting, SettingValue } from "./types.js" */

/**
 * @typedef {object} Editor
 * @property {HTMLInputElement | HTMLSelectElement} control
 * @property {(HTMLInputElement | HTMLSelectElement)[]} [extras] Further controls, shown after it.
 * @property {() => unknown} read The value to send.
 */

const layerWords = { default: "default", configuration: "from the configuration", admin: "set by an admin" };

/** "max_speed" becomes "Max speed". @param {string} name */
const labelOf = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

/** @param {[value: string, label: string][]} choices @param {string} chosen */
function selectOf(choices, chosen) {
  const select = element("select", "", ...choices.map(([value, label]) => new Option(label, value)));
  select.value = chosen;
  return select;
}

/** @param {string} text @param {string} placeholder */
function inputOf(text, placeholder) {
  const input = element("input");
  Object.assign(input, { value: text, placeholder, autocomplete: "off", autocapitalize: "none", spellcheck: false });
  return input;
}

/** The server never gives a secret out, so the first choice says only whether there is one. */
function secretEditor(/** @type {Setting} */ setting, /** @type {SettingValue} */ present) {
  const control = selectOf([["", present.text], ["new", "set a new one"], ["none", "set to none"]], "");
  const input = inputOf("", `New ${labelOf(setting.name).toLowerCase()}`);
  Object.assign(input, { type: "password", autocomplete: "new-password" });
  input.setAttribute("aria-label", input.placeholder);
  const showInput = () => {
    input.required = control.value === "new";
    input.hidden = !input.required;
  };
  showInput();
  control.addEventListener("change", showInput);
  return { control, extras: [input], read: () => (control.value === "new" ? input.value : "") };
}

/** A list to type into, with a menu that adds a built-in one to its end. */
function listEditor(/** @type {Setting} */ setting, /** @type {SettingValue} */ present) {
  const control = inputOf(present.text, "default");
  const picker = selectOf([["", "Add…"]], "");
  picker.append(...(setting.choices ?? []).map((choice) => new Option(choice)));
  picker.setAttribute("aria-label", `Add to ${labelOf(setting.name).toLowerCase()}`);
  picker.className = "picker";
  picker.addEventListener("change", () => {
    control.value = [control.value.replace(/[,\s]+$/, ""), picker.value].filter(Boolean).join(", ");
    picker.value = "";
  });
  return { control, extras: [picker], read: () => control.value.trim() || null };
}

/** @param {Setting} setting @param {SettingValue} present @returns {Editor} */
function editorFor(setting, present) {
  if (setting.secret) return secretEditor(setting, present);
  if (setting.type === "maps") return listEditor(setting, present);
  if (setting.type === "switch") {
    const control = selectOf([["true", "yes"], ["false", "no"]], String(present.value === true));
    return { control, read: () => control.value === "true" };
  }
  if (setting.type === "choice") {
    const values = new Set([...(setting.default ? [] : [""]), ...(setting.choices ?? []), present.text]);
    const control = selectOf([...values].map((value) => [value, value || "not set"]), present.text);
    return { control, read: () => control.value };
  }
  if (setting.type === "integer") {
    const control = inputOf(present.text, "default");
    Object.assign(control, { type: "number", min: setting.minimum ?? "", max: setting.maximum ?? "" });
    return { control, read: () => (control.value === "" ? null : Number(control.value)) };
  }
  // The rest are sent as text. So is a number of 64 bits, which JavaScript would round.
  const control = inputOf(present.text, "not set");
  return { control, read: () => control.value.trim() };
}

/** @param {Setting} setting @param {SettingValue} present */
function settingRow(setting, present) {
  const { control, extras = [], read } = editorFor(setting, present);
  const atFirst = control.value;
  let clears = false;

  const label = element("label", "", labelOf(setting.name));
  const layer = element("span", "tag");
  const clear = button("", () => {
    clears = !clears;
    draw();
  });
  clear.hidden = present.layer !== "admin";
  const controls = element("fieldset", "", control, ...extras);
  const hint = element("p", "hint", setting.help.replace(/\.?$/, ". "), setting.applies);
  control.id = label.htmlFor = `setting-${setting.name}`;
  control.name = setting.name;
  hint.id = `hint-${setting.name}`;
  control.setAttribute("aria-describedby", hint.id);
  const node = element("div", "field half setting", element("div", "heading", label, layer, clear), controls, hint);

  const isChanged = () => clears || control.value !== atFirst;
  function draw() {
    controls.disabled = clears;
    setText(layer, clears ? "will be cleared" : isChanged() ? "changed" : layerWords[present.layer]);
    layer.dataset.layer = isChanged() ? "changed" : present.layer;
    setText(clear, clears ? "Keep" : "Clear");
    clear.setAttribute("aria-label", `${clear.textContent} ${labelOf(setting.name).toLowerCase()}`);
  }
  draw();
  for (const type of ["input", "change"]) node.addEventListener(type, draw);
  return { name: setting.name, node, isChanged, read: () => (clears ? null : read()) };
}

/** What a new room starts with. @param {Setting} setting @returns {SettingValue} */
function defaultOf(setting) {
  const text = setting.secret ? "the server's" : String(setting.default ?? "");
  return { value: setting.default, text, layer: "default" };
}

/**
 * Gives the form's parts, and a function that gives only what was changed in it. Null clears an override.
 * @param {Setting[]} table @param {Record<string, SettingValue>} [present] None for a new room.
 */
export function roomForm(table, present = {}) {
  const rows = table.map((setting) => settingRow(setting, present[setting.name] ?? defaultOf(setting)));
  return {
    parts: rows.map((row) => row.node),
    changes: () => Object.fromEntries(rows.filter((row) => row.isChanged()).map((row) => [row.name, row.read()])),
  };
}
