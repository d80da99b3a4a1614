// Which letters a puzzle takes, and the keys for them on a touch screen.

const LAYOUTS = [
  ["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"],
  ["ЙЦУКЕНГШЩЗХЪ", "ФЫВАПРОЛДЖЭ", "ЯЧСМИТЬБЮ"],
  ["ΕΡΤΥΘΙΟΠ", "ΑΣΔΦΓΗΞΚΛ", "ΖΧΨΩΒΝΜ"],
];
const KEYS_IN_A_ROW = 11;

// The usual layout of the puzzle's alphabet, under rows for whatever else its answers hold.
// A puzzle with no answers is taken to be in the alphabet of its clues.
function keyRows(answers, clues) {
  const sample = [...(answers || clues.toUpperCase())];
  const share = (layout) => sample.filter((letter) => layout.join("").includes(letter)).length;
  const layout = LAYOUTS.reduce((best, other) => (share(other) > share(best) ? other : best));
  const extra = [...new Set(answers)].filter((letter) => !layout.join("").includes(letter)).sort();
  const rows = [];
  while (extra.length) rows.push(extra.splice(0, KEYS_IN_A_ROW));
  return [...rows, ...layout.map((row) => [...row])];
}

// A typed character as the grid holds it, or "" if it has no place there.
function gridLetter(typed, keys) {
  const capital = typed.toUpperCase();
  const plain = capital.normalize("NFD").replace(/\p{M}/gu, "");
  const known = [typed, capital, plain].find((letter) => keys.includes(letter));
  return known ?? (/^[\p{L}\p{N}]$/u.test(capital) ? capital : "");
}
