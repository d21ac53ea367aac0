import { MalformedReply } from './malformed.ts';

/** In characters: several times what 128,000 output tokens come to. */
export const longestReply = 2_000_000;

// A tag that a quote follows is being talked about, or printed by a program.
const closingTag = /<\/think(?:ing)?>(?!["'\\]|`(?!``))/g;
const openingTag = /^[ \t]*<think(?:ing)?>/m;

/** What the model answered, without its thinking. */
export function answerOf({ text, truncated }: { text: string; truncated: boolean }): string {
  if (truncated)
    throw new MalformedReply(
      'Your reply was cut off at the limit of output tokens. Answer again with much less reasoning and commentary, so that the whole answer fits.',
    );
  if (text.length > longestReply)
    throw new MalformedReply(`Your reply is longer than ${longestReply} characters. Send only what was asked for.`);
  let start = 0;
  for (const tag of text.matchAll(closingTag)) start = tag.index + tag[0].length;
  const answer = text.slice(start).split(openingTag, 1)[0]?.trim();
  if (answer) return answer;
  throw new MalformedReply(
    text.trim() === ''
      ? 'Your reply was empty. Write the answer in the reply itself, not only in your reasoning.'
      : 'Your reply held only thinking. Finish thinking, then write the answer after it.',
  );
}
