// The setup checklist.

import { byId, make } from "./dom.js";
import { get } from "./server.js";
import { settings } from "./table.js";

let latest = 0, shown;

export async function showSetup() {
  const { players, modules, edition } = settings();
  const mine = ++latest;
  const setup = await get("setup", { ...(players && { players }), modules, edition });
  // The ticks stay for as long as the table does.
  if (mine !== latest || setup.table === shown) return;
  shown = setup.table;
  byId("setup-table").textContent = `Table: ${setup.table}.`;
  const item = (step) => make("li", make("label", make("input", { type: "checkbox" }), make("span", step)));
  byId("steps").replaceChildren(...setup.steps.map(item));
}
