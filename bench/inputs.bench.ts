import { findCollision } from '../src/inputs/attacks/collisions.ts';
import { shrink } from '../src/inputs/shrink.ts';
import { compileSpec } from '../src/inputs/spec.ts';
import { maximalInputs } from '../src/inputs/suite.ts';
import type { InputSpec } from '../src/problems/input-spec.ts';

/** Each has about `count` numbers at its largest. */
const shapes: Record<string, (count: number) => InputSpec> = {
  array: (count) => [{ ints: { n: [1, count] } }, { array: { length: 'n', values: ['-10^9', '10^9'] } }],
  'array of 10^18': (count) => [{ ints: { n: [1, count] } }, { array: { length: 'n', values: [1, '10^18'] } }],
  permutation: (count) => [{ ints: { n: [1, count] } }, { permutation: { length: 'n' } }],
  'lines of l and r': (count) => [
    { ints: { q: [1, count / 2] } },
    { repeat: 'q', body: [{ ints: { l: [1, '10^9'], r: ['l', '10^9'] } }] },
  ],
  tree: (count) => [{ ints: { n: [1, count / 2] } }, { tree: { nodes: 'n' } }],
};

/** Of CPU time, the collector's threads included. */
async function medianMs(runs: number, work: () => unknown): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const start = process.cpuUsage();
    await work();
    const { user, system } = process.cpuUsage(start);
    times.push((user + system) / 1000);
  }
  return times.sort((a, b) => a - b)[runs >> 1]!;
}

/** `inputs [COUNT…]`: the sizes of the largest inputs, in numbers. */
export async function run(args: string[]): Promise<void> {
  const counts = args.length > 0 ? args.map(Number) : [200_000, 2_000_000];
  const rows = [];
  for (const [shape, describe] of Object.entries(shapes))
    for (const count of counts) {
      const runs = count > 200_000 ? 1 : 7;
      const spec = compileSpec(describe(count));
      // Whatever is generated has been validated too.
      const make = (): string => maximalInputs(spec, 1)[Symbol.iterator]().next().value.text as string;
      const text = make();
      const tokens = text.trim().split(/\s/);
      const numbers = tokens.map((token) => (token.length > 15 ? BigInt(token) : Number(token)));
      const printing = await medianMs(runs, () => numbers.join(' '));
      const making = await medianMs(runs, make);
      let calls = 0;
      const isLong = (candidate: string): Promise<boolean> => Promise.resolve(++calls > 0 && candidate.length > 30);
      const shrinking = await medianMs(1, () => shrink(spec, text, isLong, { shouldStop: () => false }));
      rows.push({
        shape,
        numbers: numbers.length,
        'print ms': Math.round(printing),
        'make and validate ms': Math.round(making),
        ratio: Number((making / printing).toFixed(1)),
        'shrink ms': Math.round(shrinking),
        calls,
      });
    }
  console.table(rows);

  const near1e9 = [1_000_000_007n, 998_244_353n, 1_000_000_009n];
  const sets = [near1e9.slice(0, 1), near1e9.slice(0, 2), near1e9, [2n ** 61n - 1n], [2n ** 61n - 1n, 2n ** 61n - 1n]];
  for (const moduli of sets) {
    const hashes = moduli.map((modulus, at) => ({ base: 911_382_323n + BigInt(at), modulus }));
    const time = await medianMs(3, () => findCollision(hashes, 25, 100_000));
    console.log(
      `collision of ${findCollision(hashes, 25, 100_000)?.length} letters modulo ${moduli.join(', ')}: ${time.toFixed(0)} ms`,
    );
  }
}
