import { type Cell, isShown, type Section } from '../../lab/report/section.ts';
import { printable, table } from '../output.ts';

const oneLine = (cell: Cell): string => String(cell).replaceAll(/\s+/g, ' ').trim();

const longestTable = 40;

export function asText(title: string, sections: Section[]): string {
  const parts = sections.filter(isShown).map(({ title: heading, text = [], header, rows = [] }) => {
    const shown = [...(header ? [header] : []), ...rows.slice(0, longestTable)].map((row) => row.map(oneLine));
    const rest =
      rows.length > longestTable ? [`… and ${rows.length - longestTable} more; -o FILE saves them all.`] : [];
    const lines = [...text.map(oneLine), ...(rows.length > 0 ? table(shown).split('\n') : []), ...rest];
    return (heading ? [heading, ...lines.map((line) => `  ${line}`)] : lines).join('\n');
  });
  return [title, ...parts].join('\n\n');
}

/** Ids, titles and programs' output are text, never markup. An underscore inside a word marks nothing. */
function escaped(cell: Cell): string {
  return printable(oneLine(cell)).replaceAll(/[\\`*[\]<>|&~$#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&');
}

export function asMarkdown(title: string, sections: Section[]): string {
  const line = (cells: Cell[]): string => `| ${cells.map(escaped).join(' | ')} |`;
  const parts = sections.filter(isShown).flatMap(({ title: heading, text = [], header, rows = [] }) => {
    const head = header ?? rows[0]?.map(() => '');
    return [
      ...(heading ? [`## ${escaped(heading)}`] : []),
      ...text.map(escaped),
      ...(head ? [[line(head), line(head.map(() => '---')), ...rows.map(line)].join('\n')] : []),
    ];
  });
  return `${[`# ${escaped(title)}`, ...parts].join('\n\n')}\n`;
}
