// The chat. The server keeps nothing, so each question goes with the lines typed before it.

import { rulingCard } from "./cards.js";
import { byId, make, onSubmit, whileBusy } from "./dom.js";
import { recall, remember } from "./memory.js";
import { post } from "./server.js";
import { hear, settings, tableEvents } from "./table.js";

// The referee reads only the last few lines, and what older ones said of the table is in the settings.
const MOST_HISTORY = 12;
const MOST_KEPT = 30;

const form = byId("asking"), box = byId("question"), thread = byId("thread");
let { turns, history } = recall("chat") ?? { turns: [], history: [] };

export function startAsk() {
  thread.append(...turns.map(turnElement));
  changed();
  onSubmit(form, () => ask(box.value));
  box.addEventListener("input", fitBox);
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });
  for (const example of byId("examples").children) example.addEventListener("click", () => tapped(example.textContent));
  byId("afresh").addEventListener("click", () => {
    turns = [];
    history = [];
    thread.replaceChildren();
    changed();
    box.focus();
  });
  // Otherwise an earlier "with strongholds" would win over the box that was just unticked.
  tableEvents.addEventListener("byhand", () => {
    history = [];
    changed();
  });
}

export function showAsk() {
  thread.lastElementChild?.scrollIntoView();
}

function ask(typed) {
  const question = typed.trim();
  if (!question) return;
  return whileBusy(form, async () => {
    const ruling = await post("ask", { ...settings(), question, history });
    const turn = { question, ruling, table: await hear(question) };
    history = [...history, question].slice(-MOST_HISTORY);
    turns = [...turns, turn].slice(-MOST_KEPT);
    if (box.value === typed) box.value = "";
    // A phone's keyboard would cover the ruling.
    if (matchMedia("(pointer: coarse)").matches) box.blur();
    thread.append(turnElement(turn));
    byId("table").open = false;
    changed();
    fitBox();
    showAsk();
  });
}

/** The button that was tapped goes away, so the focus moves on to its answer. */
async function tapped(line) {
  await ask(line);
  thread.lastElementChild?.focus({ preventScroll: true });
}

function turnElement({ question, ruling, table }) {
  const onlySetsTable = ruling.status === "unsure" && !question.includes("?") && table !== null;
  return make(
    "div.turn",
    { tabindex: -1 },
    make("p.asked", make("span.unseen", "You asked: "), question),
    !onlySetsTable && rulingCard(ruling, tapped),
    table && make("p.note", `Table: ${table}.`),
  );
}

function changed() {
  remember("chat", { turns, history });
  byId("welcome").hidden = turns.length > 0;
  byId("afresh").hidden = turns.length === 0;
  box.placeholder = history.length ? "Follow up, or ask anew" : "Ask about a rule or a move";
  // A ready-made reply only makes sense straight after its question.
  for (const replies of thread.querySelectorAll(".replies")) {
    if (!history.length || !thread.lastElementChild.contains(replies)) replies.remove();
  }
}

function fitBox() {
  box.style.height = "";
  if (box.value) box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
}
