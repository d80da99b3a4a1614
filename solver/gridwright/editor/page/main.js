import { startAnalysis } from "./analysis.js";
import { startFilling } from "./filling.js";
import { focusGrid, onKey } from "./keys.js";
import { openFile, startSaving } from "./saving.js";
import { ask } from "./server.js";
import { notify, onUpdate, state, update } from "./state.js";
import { render } from "./vendor/preact.js";
import { page } from "./views/page.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
onUpdate(() => render(page(), app));
addEventListener("keydown", onKey);
// After a click on a button, typing goes on in the grid.
addEventListener("click", (event) => {
  const isOnButton = document.activeElement?.matches("button, body");
  if (event.detail && isOnButton && !state.dialog) focusGrid();
});

const asked = new URLSearchParams(location.search);
if (asked.has("token")) {
  asked.delete("token"); // The cookie has it now, and an address gets shared.
  history.replaceState(null, "", asked.size ? `/?${asked}` : "/");
}
const desk = await ask("desk");
if (desk.error) {
  notify(desk.error, { isError: true });
} else {
  update({ desk: /** @type {import("./state.js").Desk} */ (desk) });
  startAnalysis();
  startFilling();
  startSaving();
  const name = asked.get("file") ?? (desk.first_exists && !asked.has("start") ? desk.first : null);
  if (!(name && (await openFile(name)))) update({ screen: "start" });
}
