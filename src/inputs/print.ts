import type { Int } from './integers.ts';
import type { Cell, Field, Line, Part } from './nodes.ts';

export function showValues({ domain }: Field, values: Int[]): string {
  if (values.length === 1) return domain.show(values[0]!);
  if (!domain.codes) return (domain.show === String ? values : values.map(domain.show)).join(' ');
  const { ofValue } = domain.codes;
  const bytes = Buffer.allocUnsafe(values.length);
  for (let at = 0; at < values.length; at++) bytes[at] = ofValue[values[at] as number]!;
  return bytes.toString('latin1');
}

function showCell({ field, values, width }: Cell): string {
  if (width === undefined) return showValues(field, values);
  const rows = Array.from({ length: values.length / width }, (_, row) => values.slice(row * width, (row + 1) * width));
  return rows.map((row) => showValues(field, row)).join('\n');
}

export function printLine(node: Line, cells: Cell[]): string {
  let text = '';
  for (const cell of cells) {
    if (cell.values.length > 0) text = text === '' ? showCell(cell) : text + node.separator + showCell(cell);
    else if (cell.field.columns) return '';
  }
  return `${text}\n`;
}

export function print(parts: Part[]): string {
  let text = '';
  for (const part of parts)
    text += 'cells' in part ? printLine(part.node, part.cells) : part.rounds.map(print).join('');
  return text;
}
