// What one cell holds, for the editor and the playable pages.

// A virama ties the next consonant to its own, except in Tamil and Sinhala. As in spelling.py.
const VIRAMA = /\u094d|\u09cd|\u0acd|\u0b4d|\u0c4d|\u0ccd|\u0d4d|\u1039|\u17d2/.source;
const SYLLABLE = new RegExp(`[^ ](?:(?:${VIRAMA})\\p{L}|\\p{M}|[\\u0e33\\u0eb3])*`, "gu");

/**
 * One for each cell, so a consonant with its signs is one letter.
 * @param {string} word
 * @returns {string[]}
 */
export const lettersIn = (word) => word.match(SYLLABLE) ?? [];

/**
 * Whether what is typed belongs in the cell before, as a vowel sign does.
 * @param {string} letter That of the cell.
 * @param {string} typed
 */
export const joinsLetter = (letter, typed) =>
  /^\p{L}/u.test(letter) && lettersIn(letter + typed).length === 1;
