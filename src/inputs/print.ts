import type { Int } from './integers.ts';
import type { Cell, Field, LinePart, Part } from './nodes.ts';

export function showValues({ domain }: Field, values: Int[]): string {
  if (values.length === 1) return domain.show(values[0]!);
  return (domain.show === String ? values : values.map(domain.show)).join(domain.kind === 'letter' ? '' : ' ');
}

function showCell({ field, values, width }: Cell): string {
  if (width === undefined) return showValues(field, values);
  const rows = Array.from({ length: values.length / width }, (_, row) => values.slice(row * width, (row + 1) * width));
  return rows.map((row) => showValues(field, row)).join('\n');
}

function showLine({ node, cells }: LinePart): string | undefined {
  let text: string | undefined;
  for (const cell of cells) {
    if (cell.values.length > 0) text = text === undefined ? showCell(cell) : text + node.separator + showCell(cell);
    else if (cell.field.columns) return undefined;
  }
  return text ?? '';
}

export function print(parts: Part[]): string {
  const lines: string[] = [];
  const visit = (part: Part): void => {
    if ('rounds' in part) return part.rounds.forEach((round) => round.forEach(visit));
    const line = showLine(part);
    if (line !== undefined) lines.push(line);
  };
  parts.forEach(visit);
  lines.push('');
  return lines.join('\n');
}
