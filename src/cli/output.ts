import { type CommonOptions, exitCodes } from './command.ts';

/** Text from a user, a program or a model, with control characters shown instead of obeyed. */
export function printable(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(
      /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
      (character) => `\\u{${character.charCodeAt(0).toString(16)}}`,
    );
}

/** Prints a command's result, as JSON or for people, and sets the exit code. */
export function report(
  options: CommonOptions,
  json: object,
  text: () => string,
  exitCode: number = exitCodes.yes,
): void {
  process.stdout.write(`${options.json ? JSON.stringify(json, undefined, 2) : printable(text())}\n`);
  process.exitCode = exitCode;
}

/** A line of progress or a warning, on stderr. */
export function notice(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function table(rows: (string | number)[][]): string {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, String(cell).length)));
  const line = (row: (string | number)[]): string =>
    row.map((cell, column) => String(cell).padEnd(widths[column] ?? 0)).join('  ');
  return rows.map((row) => line(row).trimEnd()).join('\n');
}
