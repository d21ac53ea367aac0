import { type ParserOptions, types } from '@electric-sql/pglite';

/** A number where JSON can hold one. An integer that is too large for that stays text, so that no digit is lost. */
function numberOrText(text: string): number | string {
  return Math.abs(Number(text)) <= Number.MAX_SAFE_INTEGER ? Number(text) : text;
}

const finiteOrText = (text: string): number | string => (Number.isFinite(Number(text)) ? Number(text) : text);
const asText = (text: string): string => text;

/** Every value becomes one that JSON can hold, in an array too. */
export const parsers: ParserOptions = {
  [types.INT8]: numberOrText,
  [types.NUMERIC]: numberOrText,
  [types.FLOAT4]: finiteOrText,
  [types.FLOAT8]: finiteOrText,
  [types.TIMESTAMPTZ]: (text) => new Date(text).toJSON() ?? text,
  [types.TIMESTAMP]: asText,
  [types.DATE]: asText,
  [types.BYTEA]: asText,
};
