import { isBlank, trimmed } from './parts.ts';

/** The start of a sentence. A formula may follow the first word, and a browser copies that onto a line of its own. */
const opener =
  /^((The|In|If|For|Since|When|By|As|At|On|After|Let|Because|Among|From|With|Figure)\s*$|(The|This|These|There|In|If|For|Since|We|It|When|Here|Note|By|As|At|On|One|An?|All|After|You|Let(?:'s)?|Because|Initially|First|Each)(,| [a-z$\\])|(Test [Cc]ase|Sample|Example) 1\b|\$[\\a-z].{3,200}\$)/;
const linkWord = /(^|\s)(the|is|are|and|of|so|we|to|be|can|has|have|with|that|which|for|in|by|will|was|not)[\s,]/;

export function isProse(line: string): boolean {
  const start = line.slice(0, 400);
  if (start.includes('。') || /^\s*(<image>|!\[)/.test(start)) return true;
  const words = start.match(/(?<![^\s(])\p{L}\p{Ll}+(?=[\s,.:;]|$)/gu)?.length ?? 0;
  return words >= 2 && (linkWord.test(start) || (words >= 3 && /[.:]\s*$/.test(start)));
}

/** Whether the statement gives these words elsewhere, as it does for a phrase that programs must print. */
function isQuoted(line: string, description: string): boolean {
  const words = line.slice(0, 200).match(/\p{L}{2,}( \p{L}+){0,2}/u)?.[0];
  return words !== undefined && new RegExp(`["'“‘«\`{] ?${words}`, 'u').test(description);
}

/**
 * An output that has no fence, less the explanation that may follow it: on AtCoder, not even after a blank line.
 * Undefined where the explanation opens with a formula, which a browser copies as lines that look like data.
 */
export function withoutExplanation(lines: string[], description: string): string[] | undefined {
  const isSentence = (line: string): boolean => (isProse(line) || opener.test(line)) && !isQuoted(line, description);
  // Output that starts with a sentence may hold more, so only a new paragraph can end it.
  const isWordy = isProse(lines[0] ?? '');
  const found = lines.findIndex(
    (line, index) =>
      index > 0 &&
      (isWordy
        ? isBlank(lines[index - 1]!) && isSentence(line)
        : isSentence(line) || /^ (is|are|and|so|,)\b/.test(line)),
  );
  const isWords = (line: string): boolean => isProse(line) || /\$.+\$|^\s?[.,]|[a-z]{2}[.:]\s*$/.test(line);
  if (found < 0 || !lines.slice(found).some(isWords)) return lines;
  if (/^(\p{Lu}|\p{Lo}|[<!$(*-])/u.test(lines[found]!) || isBlank(lines[found - 1]!))
    return trimmed(lines.slice(0, found));
  const gap = lines.slice(0, found).findIndex(isBlank);
  return gap > 0 ? lines.slice(0, gap) : undefined;
}
