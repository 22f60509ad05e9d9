// The table settings, changed by hand or by what is said in the chat.

import { byId, reporting } from "./dom.js";
import { recall, remember } from "./memory.js";
import { post } from "./server.js";

const form = byId("settings");
let defaults, current;

/** Fires "byhand" when someone changes the form, and "change" once any new settings stand. */
export const tableEvents = new EventTarget();

/** The settings as a request carries them. The form is the one place where they are kept. */
export function settings() {
  const chosen = new FormData(form);
  return {
    players: Number(chosen.get("players")) || null,
    modules: chosen.getAll("modules"),
    edition: Number(chosen.get("edition")) || null,
  };
}

/** Takes up what a line says about the table. Gives the new table in words, or null if it is the same. */
export async function hear(line) {
  const before = current.table;
  await update([line]);
  return current.table === before ? null : current.table;
}

export async function startTable() {
  defaults = await post("table", {});
  // A request cannot take back a player count that the server was started with.
  byId("any-players").hidden = defaults.players !== null;
  const kept = recall("table");
  show(kept?.defaults === defaults.table ? kept.current : defaults);
  form.addEventListener("change", reporting(async () => {
    tableEvents.dispatchEvent(new Event("byhand"));
    await update([]);
  }));
}

async function update(history) {
  const sent = settings();
  const table = await post("table", { ...sent, history });
  const overtaken = JSON.stringify(sent) !== JSON.stringify(settings());
  if (overtaken || table.table === current.table) return;
  show(table);
  tableEvents.dispatchEvent(new Event("change"));
}

function show(table) {
  current = table;
  remember("table", { defaults: defaults.table, current });
  byId("table-words").textContent = table.table;
  form.elements.players.value = table.players ?? "";
  form.elements.edition.value = table.edition;
  for (const box of form.elements.modules) box.checked = table.modules.includes(box.value);
}
