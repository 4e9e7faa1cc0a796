// shared/text/unicode/tables.hpp, from the browser's own tables.

const traits = [/\p{White_Space}/u, /\p{M}/u, /[\p{Cc}\p{Cf}\p{Co}]/u, /\p{Default_Ignorable_Code_Point}/u];

/** @param {number} letter */
export function letterTraits(letter) {
  return Uint8Array.from(traits, (trait) => Number(trait.test(String.fromCodePoint(letter))));
}

/** @param {string} text @param {number} form */
export function normalised(text, form) {
  if (form === 2) return text.normalize("NFKC").toLowerCase().normalize("NFKC");
  return text.normalize(form === 0 ? "NFC" : "NFD");
}

/** @type {Intl.Segmenter[]} */
const segmenters = [];
// No browser tells where lines may break, so they break after spaces and hyphens, and between the words of scripts
// that use no spaces.
const endsLine = /[\s\-\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]$/u;

/** Offsets in UTF-8, as 32-bit words. @param {string} text @param {number} kind 0 for characters, and 1 for lines */
export function boundaries(text, kind) {
  const segmenter = (segmenters[kind] ??= new Intl.Segmenter([], { granularity: kind === 0 ? "grapheme" : "word" }));
  const encoder = new TextEncoder();
  const ends = [];
  let end = 0;
  for (const { segment, index } of segmenter.segment(text)) {
    end += encoder.encode(segment).length;
    if (kind === 0 || endsLine.test(segment) || index + segment.length === text.length) ends.push(end);
  }
  return new Uint8Array(Uint32Array.from(ends).buffer);
}
