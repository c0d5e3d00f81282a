// A form's fields as plain text by name. Only those that apply are shown and sent.
import { all, byId } from "./page.js";

export const form = byId("form");
const controls = all("[name]", form).filter((control) => !control.closest("[data-file-option]"));
const valueOf = (control) => (control.type === "checkbox" && !control.checked ? "" : control.value);
const applies = (control) => !control.closest(".field").hidden;
const TYPING_PAUSE = 300;

function holds(element) {
  return Object.entries(JSON.parse(element.dataset.when ?? "{}")).every(([name, values]) =>
    values.includes(applies(byId(name)) ? valueOf(byId(name)) : ""),
  );
}

// A field depends only on those before it, so one pass settles them all.
export function showWhatApplies() {
  for (const control of controls) {
    const field = control.closest(".field");
    // One that is filled in stays, so that its error can be seen and put right.
    const needless = "forPoints" in field.dataset && form.dataset.matrix === "true" && !control.value;
    field.hidden = needless || !holds(field);
    for (const option of control.options ?? []) option.hidden = option.disabled = !holds(option);
    if (control.options && control.selectedOptions[0]?.disabled !== false) control.selectedIndex = 0;
  }
}

export function fields(which = () => true) {
  const filled = controls.filter((control) => applies(control) && valueOf(control) && which(control));
  return Object.fromEntries(filled.map((control) => [control.name, valueOf(control)]));
}

export function fill(values) {
  for (const control of controls) {
    if (control.type === "checkbox") control.checked = values[control.name] === "true";
    else control.value = values[control.name] ?? (control.options ? "" : control.defaultValue);
  }
  showWhatApplies();
}

// `changed` gets the control, and how long to wait for more typing.
export function watch(changed) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    if (!controls.includes(target)) return;
    showWhatApplies();
    changed(target, target.matches("textarea, [type=text]") ? TYPING_PAUSE : 0);
  });
}
