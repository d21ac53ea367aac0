import { type Int, toInt } from '../integers.ts';
import { bareCode, numbersIn } from './constants.ts';

/** What the programs and the samples spell out. A test for "meow" or for 4096 is seldom met by chance. */
export interface Dictionary {
  words: string[];
  numbers: Int[];
}

const mostEntries = 100;
const distinct = <Entry>(entries: Entry[]): Entry[] => [...new Set(entries)].slice(0, mostEntries);

export function dictionaryOf(sources: string[], samples: string[]): Dictionary {
  const literals = sources.flatMap(
    (source) => source.match(/(?<=")[^"\\\n]{2,40}(?=")|(?<=')[^'\\\n]{2,40}(?=')/g) ?? [],
  );
  const numbers = sources.flatMap((source) => numbersIn(bareCode(source))).filter((number) => number > 2n);
  return {
    // A literal counts twice as often as a line of a sample, which is edited anyway.
    words: [
      ...distinct(literals),
      ...distinct([...literals, ...samples.flatMap((text) => text.match(/^.{2,40}$/gm) ?? [])]),
    ],
    numbers: distinct(numbers).map(toInt),
  };
}
