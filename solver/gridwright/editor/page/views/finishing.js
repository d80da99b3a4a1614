// Exporting the puzzle.

import { flagOf, needsClue } from "../clues.js";
import { isArrowword, isCrissCross, layoutOf } from "../document.js";
import { counted, sentence, state, updateOwn } from "../state.js";
import { dialog, field, html, lookup, openDialog, options, withValue } from "./parts.js";

const FORMATS = {
  puz: "Across Lite (.puz)",
  ipuz: "ipuz, without versions (.ipuz)",
  jpz: "Crossword Compiler (.jpz)",
  "jpz-zipped": "Crossword Compiler, zipped (.zip)",
  xd: "xd text (.xd)",
  "across-lite": "Across Lite text (.txt)",
  pdf: "Print (.pdf)",
  png: "Picture (.png)",
  svg: "Drawing (.svg)",
  html: "Page to play (.html)",
  csv: "Clue sheet (.csv)",
  grid: "Grid text (.txt)",
  placements: "Placement file (.txt)",
};
const PRINTED = ["pdf", "png", "svg"];

/** What was chosen last. */
const chosen = {
  format: "puz",
  content: "puzzle",
  paper: /-(US|CA)$/.test(navigator.language) ? "letter" : "a4",
  contact: "",
};

/** The format that the user last picked, by the puzzle's file. @type {Map<string, string>} */
const pickedFormats = new Map();

/** Returns a format that loses nothing which this kind of puzzle needs. @param {import("../document.js").Doc} doc */
function usualFormat(doc) {
  if (isArrowword(doc) || isCrissCross(doc)) return "pdf";
  return doc.squares.some((square) => square.left || square.top || square.void) ? "ipuz" : "puz";
}

/** @param {string} [format] */
export function openExport(format = pickedFormats.get(state.file.name) ?? usualFormat(state.doc)) {
  const exported = lookup("export", 60);
  const { doc, file } = state;
  const set = (/** @type {keyof typeof chosen} */ name) =>
    withValue((value) => updateOwn(chosen, { [name]: value }));
  const flagged = layoutOf(doc)
    .entries.filter((entry) => flagOf(doc, entry))
    .map((entry) => entry.name);
  const unclued = layoutOf(doc).entries.filter((entry) => needsClue(doc, entry)).length - flagged.length;
  const pickFormat = withValue((picked) => {
    pickedFormats.set(file.name, picked);
    updateOwn(chosen, { format: picked });
  });
  chosen.format = format;
  openDialog(() => {
    const isPrinted = PRINTED.includes(chosen.format);
    const contents = {
      puzzle: "The puzzle",
      ...((isPrinted || chosen.format === "grid") && { solution: "The answer key" }),
      ...(isPrinted && { manuscript: "A manuscript for an editor" }),
    };
    const content = chosen.content in contents ? chosen.content : "puzzle";
    const manuscript = content === "manuscript";
    const contact = manuscript ? chosen.contact.split("\n").filter((line) => line.trim()) : [];
    const question = {
      ...chosen,
      document: doc,
      name: file.name,
      solution: content === "solution",
      manuscript,
      contact,
    };
    const { isFresh, error, warnings = [], address, name } = exported(Object.values(chosen), () => question);
    const own = [
      flagged.length && `the clues of ${flagged.join(", ")} are flagged, and may not fit their answers`,
      unclued &&
        !isPrinted &&
        !["html", "grid", "placements"].includes(chosen.format) &&
        `${counted(unclued, "entry")} without a clue`,
    ];
    const all = [...own, ...warnings].filter(Boolean);
    return dialog(
      "Export",
      html`<div class="form">
      ${field(
        "Format",
        html`<select autofocus value=${chosen.format} onChange=${pickFormat}>
        ${options(FORMATS)}</select>`,
      )}
      <div class="line">
        ${
          Object.keys(contents).length > 1 &&
          field(
            "Content",
            html`<select value=${content}
          onChange=${set("content")}>${options(contents)}</select>`,
          )
        }
        ${
          isPrinted &&
          field(
            "Paper",
            html`<select value=${chosen.paper} onChange=${set("paper")}>
          ${options({ letter: "Letter", a4: "A4" })}</select>`,
          )
        }
      </div>
      ${
        manuscript &&
        field(
          "Contact details",
          html`<textarea rows="3" value=${chosen.contact}
        onInput=${set("contact")} />`,
        )
      }
      <ul id="export-warnings" role="status">
        ${
          !isFresh
            ? html`<li class="soft">Preparing…</li>`
            : error
              ? html`<li class="bad">✕ ${sentence(error)}</li>`
              : all.length
                ? all.map((text) => html`<li class="warning">▲ ${sentence(text)}</li>`)
                : html`<li class="soft">✓ There is nothing to warn of.</li>`
        }
      </ul>
      <div class="buttons">
        ${
          isFresh && address
            ? html`<a id="download" class="button primary" href=${address} download=${name}>
          Download ${name}</a>`
            : html`<button disabled>Download</button>`
        }
      </div>
    </div>`,
    );
  });
}
