// Explore: the walkthrough follows the form.
import { printPage, showPage } from "./frame.js";
import { all, byId, views } from "./page.js";
import { showPlane } from "./plane.js";
import { problem, showReading, startProblem } from "./problem.js";
import { ask, download, following, succeeded } from "./server.js";

const view = views(() => refresh());
const refresh = following(
  () => ask("walkthrough", { problem: problem(), view: view() }),
  async (reply) => {
    showReading(reply);
    showPlane(reply.reading?.plane);
    byId("print").hidden = !succeeded(reply);
    document.querySelector("[data-format=newick]").hidden = problem().algorithm !== "hierarchical";
    if (!reply.error) await showPage(reply.page);
  },
);

byId("print").addEventListener("click", printPage);
for (const button of all("[data-format]")) {
  button.addEventListener("click", () =>
    download("download", { problem: problem(), view: view(), format: button.dataset.format }),
  );
}
startProblem("ward-five-points", refresh);
