// Which letters a puzzle takes, and the keys for them on a touch screen.

const LAYOUTS = [
  ["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"],
  ["ЙЦУКЕНГШЩЗХЪ", "ФЫВАПРОЛДЖЭ", "ЯЧСМИТЬБЮ"],
  ["ΕΡΤΥΘΙΟΠ", "ΑΣΔΦΓΗΞΚΛ", "ΖΧΨΩΒΝΜ"],
];
const LATIN_LAYOUTS = {
  cs: ["QWERTZUIOP", "ASDFGHJKL", "YXCVBNM"],
  de: ["QWERTZUIOP", "ASDFGHJKL", "YXCVBNM"],
  fr: ["AZERTYUIOP", "QSDFGHJKLM", "WXCVBN"],
};
const KEYS_IN_A_ROW = 11;

// The usual layout of the puzzle's alphabet, under rows for whatever else its answers hold.
// A puzzle with no answers is taken to be in the alphabet of its clues.
function keyRows(answers, clues, { language, spellings }) {
  const sample = [...(answers || clues.toUpperCase())];
  const share = (layout) => sample.filter((letter) => layout.join("").includes(letter)).length;
  const likeliest = LAYOUTS.reduce((best, other) => (share(other) > share(best) ? other : best), LATIN_LAYOUTS[language] ?? LAYOUTS[0]);
  const layout = answers && !share(likeliest) ? [] : likeliest;
  const own = Object.keys(spellings).filter((letter) => spellings[letter] === letter);
  const extra = [...new Set([...answers, ...own])].filter((letter) => !layout.join("").includes(letter)).sort(new Intl.Collator(language).compare);
  const rows = [];
  while (extra.length) rows.push(extra.splice(0, KEYS_IN_A_ROW));
  return [...rows, ...layout.map((row) => [...row])];
}

// A typed character as the grid holds it, or "" if it has no place there.
function gridLetter(typed, keys, spellings) {
  const capital = spellings[typed]?.length === 1 ? spellings[typed] : typed.toUpperCase();
  if (!keys.includes(capital) && spellings[capital]) return spellings[capital];
  const plain = capital.normalize("NFD").replace(/\p{M}/gu, "");
  const known = [typed, capital, plain].find((letter) => keys.includes(letter));
  return known ?? (/^[\p{L}\p{M}\p{N}]+$/u.test(capital) ? capital : "");
}
