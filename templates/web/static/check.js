// Check: the work stays in this tab. A report is shown only while it is of the work and the problem on the page.
import { all, byId, remember, remembered, showError, word } from "./page.js";
import { problem, showReading, startProblem } from "./problem.js";
import { ask, download, following, succeeded, upload } from "./server.js";

const saved = remembered("work") ?? { work: "", hint: false, checked: false };
let { checked } = saved;
let reveal = false;
byId("work").value = saved.work;
byId("hint").checked = saved.hint;

const given = () => ({ work: byId("work").value, hint: byId("hint").checked });

const refresh = following(
  () => ask("check", { problem: problem(), ...given(), ...(!checked && { work: "" }) }),
  (reply) => {
    showReading(reply);
    succeeded(reply);
    byId("result").innerHTML = reply.report ?? "";
    all("[data-algorithm]").forEach((sample) => (sample.hidden = sample.dataset.algorithm !== problem().algorithm));
    all("[data-needs-report]").forEach((tool) => (tool.hidden = !reply.report));
    if (reveal && reply.report) byId("result").focus({ preventScroll: true });
    if (reveal && reply.report) byId("result").querySelector(".result")?.scrollIntoView({ block: "center" });
    reveal = false;
  },
);

function workChanged(check) {
  const shown = checked;
  checked = reveal = check;
  remember("work", { ...given(), checked });
  if (check || shown) refresh();
}

byId("work-form").addEventListener("submit", (event) => {
  event.preventDefault();
  if (byId("work").value.trim()) workChanged(true);
  else showError({ field: "work", text: word("no-work") });
});
byId("work").addEventListener("input", () => workChanged(false));
byId("hint").addEventListener("change", () => workChanged(checked));
byId("work-file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const reply = await upload("upload-work", file, "work-file");
  target.value = "";
  if (reply.error) return showError({ ...reply.error, field: "work-file" });
  byId("work").value = reply.work;
  workChanged(true);
});
byId("fill-sheet").addEventListener("click", async () => {
  const reply = await ask("sheet", { problem: problem() });
  if (reply.error) return showError(reply.error);
  const box = byId("work");
  box.value = box.value.trim() ? `${box.value.trimEnd()}\n\n${reply.work}` : reply.work;
  box.focus();
  box.setSelectionRange(0, 0);
  box.scrollTop = 0;
  workChanged(false);
});
for (const button of all("[data-sheet]")) {
  button.addEventListener("click", () => download("sheet", { problem: problem(), format: button.dataset.sheet }));
}
for (const button of all("[data-format]")) {
  button.addEventListener("click", () => download("report", { problem: problem(), ...given(), format: button.dataset.format }));
}
byId("print").addEventListener("click", () => print());
startProblem("abcd-kmeans", refresh);
