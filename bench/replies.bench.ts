import * as z from 'zod';
import { answerOf } from '../src/model/replies/answer.ts';
import { dataIn } from '../src/model/replies/data.ts';
import { MalformedReply } from '../src/model/replies/malformed.ts';
import { applyPatch, patchIn } from '../src/model/replies/patch.ts';
import { programIn } from '../src/model/replies/program.ts';

const parsers: ((text: string) => unknown)[] = [
  (text) => answerOf({ text, truncated: false }),
  programIn,
  patchIn,
  (text) => dataIn(text, z.object({ tags: z.array(z.string()) })),
  (text) => applyPatch(text, [{ search: text.slice(0, text.length / 2), replace: 'x' }]),
];

/** What a model stuck in a loop writes: a start, then one piece for ever. */
const loops = [
  ['```cpp\n', 'int main() { return 0; }\n'],
  ['```cpp\n', 'main( /* "'],
  ['```json\n{"tags": [', '"a \\le b", '],
  ['```yaml\n', 'k: 1\n'],
  ['```yaml\n', '- '],
  ...['{"a": ', '{"a": 1} ', '```\n', '\n', ' ', '#include <a>\n', '</think>'].map((piece) => ['', piece]),
] as [string, string][];

function millisecondsFor(text: string): number {
  const started = performance.now();
  for (const parse of parsers) {
    try {
      parse(text);
    } catch (error) {
      if (!(error instanceof MalformedReply)) throw error;
    }
  }
  return Math.round(performance.now() - started);
}

/** Milliseconds for all parsers together, by the size of the reply. */
export function run(): Promise<void> {
  const rows = loops.map(([start, piece]) => {
    const times = [19_000, 190_000, 1_900_000].map((size) => [
      size,
      millisecondsFor(start + piece.repeat(size / piece.length)),
    ]);
    return [JSON.stringify(start + piece), Object.fromEntries(times)];
  });
  console.table(Object.fromEntries(rows));
  return Promise.resolve();
}
