export const signed = (value: number, digits = 3): string => `${value < 0 ? '' : '+'}${value.toFixed(digits)}`;

export function percent(share: number): string {
  return share > 0 && share < 0.0005 ? '<0.1%' : `${(100 * share).toFixed(1)}%`;
}

export const indented = (text: string): string => text.replaceAll(/^(?=.)/gm, '  ');

/** Paragraphs, without those that have nothing to say. */
export const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n');

/** Text as one word of a command that the user may paste into a shell. */
export function shellWord(text: string): string {
  return /^[\w./:@%+=-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
