// Starts the page, and shows the section that the address names.

import { showAsk, startAsk } from "./ask.js";
import { startDispute } from "./dispute.js";
import { byId, reporting } from "./dom.js";
import { showRules, startRules } from "./rules.js";
import { showSetup } from "./setup.js";
import { startTable, tableEvents } from "./table.js";

const VIEWS = new Map([["ask", showAsk], ["dispute", null], ["setup", showSetup], ["rules", showRules]]);
let view;

async function route() {
  const [name, id] = location.hash.slice(1).split("/");
  view = VIEWS.has(name) ? name : "ask";
  byId("table").open = false;
  for (const section of document.querySelectorAll("[data-view]")) section.hidden = section.dataset.view !== view;
  for (const link of document.querySelectorAll("nav a")) link.setAttribute("aria-current", link.hash === `#${view}` && "page");
  await VIEWS.get(view)?.(id);
}

reporting(async () => {
  await startTable();
  startAsk();
  startDispute();
  startRules();
  addEventListener("hashchange", reporting(route));
  tableEvents.addEventListener("change", () => view === "setup" && reporting(showSetup)());
  await route();
})();
