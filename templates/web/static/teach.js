// Teach: a preview follows the form. Students' names stay in this tab, and out of the address.
import { fields, fill, watch } from "./form.js";
import { showPage } from "./frame.js";
import { byId, remember, remembered, tell, views } from "./page.js";
import { ask, download, following, succeeded } from "./server.js";

const view = views(() => refresh());
const refresh = following(
  () => ask("preview", { exercises: fields(), view: view() }),
  (reply) => succeeded(reply) && showPage(reply.page),
);

function changed(wait) {
  byId("count").closest(".field").hidden = Boolean(byId("roster").value.trim());
  remember("exercises", fields());
  tell("");
  refresh(wait);
}

byId("generate").addEventListener("click", async ({ target }) => {
  if (target.ariaDisabled === "true") return;
  target.ariaDisabled = "true";
  await download("exercises", { exercises: fields() });
  target.ariaDisabled = "false";
});
watch((_, wait) => changed(2 * wait));
fill(remembered("exercises") ?? {});
changed(0);
