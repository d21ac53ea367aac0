import { stringify } from 'csv-stringify/sync';
import { printable } from './output.ts';

/** CSV whose text stays text in a spreadsheet and in a terminal. With `header`, the rows are objects. */
export function asCsv(rows: object[], { header = false }: { header?: boolean } = {}): string {
  const cast = { boolean: String, string: printable, object: (value: object) => printable(JSON.stringify(value)) };
  return stringify(rows, { header, escape_formulas: true, cast });
}
