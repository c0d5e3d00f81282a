// Practise: sends each answer with those before it, and keeps them in this tab for each problem.
import { all, byId, clearErrors, remember, remembered, showError, tell, word } from "./page.js";
import { problem, replaceProblem, showReading, startProblem, substance } from "./problem.js";
import { ask, following, succeeded } from "./server.js";

const MOST_HELP = 3;
// `last` is the request that brought the help on show, and `typed` what stands in the boxes.
// An answer that was only `coarse` has no more help of its own.
const fresh = () => ({ answers: {}, level: 0, last: null, coarse: false, typed: [], counts: { unaided: 0, wrong: 0, shown: 0 } });
const key = () => `practice ${JSON.stringify(substance())}`;
const boxes = () => all("#question :is(input, select)");
let state = fresh();
let busy = false;
let begun = false;

const send = (request) => ask("practise", { problem: problem(), answers: state.answers, ...request });

function show({ page }) {
  byId("turn").innerHTML = page;
  boxes().forEach((box, i) => (box.value = state.typed[i] ?? ""));
  all("[data-count]").forEach((count) => (count.textContent = state.counts[count.dataset.count]));
  for (const button of all("button[name=choice]")) button.classList.toggle("tried", button.value === state.last?.choice);
}

function moveOn(control) {
  control.focus({ preventScroll: true });
  control.select?.();
  control.scrollIntoView({ block: "nearest", inline: "nearest" });
}

const refresh = following(
  () => {
    state = remembered(key()) ?? (state.key === key() ? state : fresh());
    state.key = key();
    return send({ ...state.last, rules: true });
  },
  (reply) => {
    showReading(reply);
    if (!succeeded(reply)) return;
    byId("rules").hidden = false;
    byId("rules").lastElementChild.innerHTML = reply.rules;
    show(reply);
    if (begun) moveOn(boxes()[0] ?? byId("prompt"));
    begun = false;
  },
);

function note(request, reply) {
  const gained = Object.keys(reply.answers).length - Object.keys(state.answers).length;
  if (reply.kind === "right" && !state.level) state.counts.unaided += 1;
  if (reply.kind === "wrong" && request.action === "answer" && !request.repeated) state.counts.wrong += 1;
  if (reply.kind === "shown") state.counts.shown += gained;
  const coarse = reply.kind === "coarse";
  if (gained) Object.assign(state, { ...fresh(), answers: reply.answers, counts: state.counts });
  else Object.assign(state, { last: request, coarse, level: coarse ? state.level : request.level });
  remember(state.key, state);
}

async function act(request) {
  if (busy || byId("result").ariaBusy === "true") return;
  busy = true;
  const asked = state;
  request.level = Math.min(state.level + 1, MOST_HELP);
  const reply = await send(request);
  busy = false;
  if (asked !== state || byId("result").ariaBusy === "true") return;
  if (reply.error) return showError({ ...reply.error, field: "answer" });
  clearErrors();
  tell("");
  note(request, reply);
  show(reply);
  // The focus goes to what must be put right, stays on the hint button, or goes to the next question.
  const helping = request.action === "help" || request.repeated;
  const again = helping ? "#question .aids button" : "#question :is([aria-invalid], .tried)";
  moveOn((state.last && all(again)[0]) || boxes()[0] || byId("prompt"));
  (state.last ? byId("feedback") : (byId("feedback") ?? byId("prompt"))).scrollIntoView({ block: "nearest" });
  byId("spoken").textContent = [byId("feedback"), !state.last && byId("prompt")].map((part) => part?.innerText ?? "").join(" ");
}

async function another() {
  const before = key();
  tell(word("working"));
  const reply = await ask("another", { problem: problem() });
  tell("");
  if (before !== key()) return;
  if (reply.error) return showError({ ...reply.error, field: null });
  begun = true;
  replaceProblem(reply.fields);
}

byId("turn").addEventListener("submit", (event) => {
  event.preventDefault();
  const answer = new FormData(event.target, event.submitter);
  act({ action: "answer", choice: answer.get("choice") ?? "", values: answer.getAll("value") });
});
byId("turn").addEventListener("input", () => {
  state.typed = boxes().map((box) => box.value);
  remember(state.key, state);
});
// Enter goes on to the next empty box, and checks the answer when there is none.
byId("turn").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !boxes().includes(event.target) || !event.target.value) return;
  event.preventDefault();
  const empty = boxes().find((box) => !box.value);
  if (empty) empty.focus();
  else byId("question").requestSubmit();
});
byId("stage").addEventListener("click", ({ target }) => {
  const action = target.dataset.do;
  if (action === "help" && state.last && !state.coarse) act({ ...state.last, repeated: true });
  else if (action) act({ action });
  else if ("another" in target.dataset) another();
});
byId("restart").addEventListener("click", () => {
  state = fresh();
  remember(key(), state);
  begun = true;
  refresh();
});
startProblem("abcd-kmeans", refresh);
