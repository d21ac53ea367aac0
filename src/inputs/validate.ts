import type { Spec } from './nodes.ts';
import { read } from './read.ts';

/** Why the text is not a valid input, with its line; undefined if it is one. The layout must be exact. */
export function validate(spec: Spec, text: string): string | undefined {
  const result = read(spec, text, false);
  return typeof result === 'string' ? result : undefined;
}

/** A sample as people paste it, in the exact layout: LF line ends, no blanks around lines, one final line break. */
export function tidyInput(text: string): string {
  const lines = text.split(/\r\n?|\n/).map((line) => line.replaceAll(/[\t\u00a0]/g, ' ').trim());
  const tidy = lines.join('\n').trim();
  return tidy === '' ? '' : `${tidy}\n`;
}
