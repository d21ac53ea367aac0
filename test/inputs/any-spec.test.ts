import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UsageError } from '../../src/errors.ts';
import { attackInputs } from '../../src/inputs/attacks/attacks.ts';
import { shrink } from '../../src/inputs/shrink.ts';
import { compileSpec } from '../../src/inputs/spec.ts';
import { maximalInputs, suiteInputs } from '../../src/inputs/suite.ts';
import { validate } from '../../src/inputs/validate.ts';
import { take } from './specs.ts';

const bound = fc.constantFrom(0, 1, 2, 4, 'n', 'm', 'n', 'm', 'n-1', 'n-m', 'n*m', 'n/m');
const range = fc.oneof(fc.tuple(fc.constantFrom(0, 1, -3, 'm'), fc.constantFrom('n', 9, '10^18')), bound);
const some = (model) => fc.record(model, { requiredKeys: [] });
const merged = (...parts) => fc.tuple(...parts).map((objects) => Object.assign({}, ...objects));
const rarely = (model) => fc.oneof({ weight: 2, arbitrary: fc.constant({}) }, some(model));
const flag = fc.boolean();
const content = merged(
  fc.oneof(
    merged(fc.record({ values: range }), rarely({ sum: fc.tuple(bound, bound), addsTo: fc.constant('S') })),
    fc.record({ values: range, decimals: fc.constant(2) }),
    merged(fc.record({ alphabet: fc.constantFrom('01', 'a-z', 'a b') }), rarely({ balanced: flag })),
    merged(fc.constant({ oneOf: [1, -1, 5] }), rarely({ counts: fc.record({ 1: range }) })),
  ),
  rarely({ distinct: flag, order: fc.constantFrom('increasing', 'non-increasing') }),
);
const list = merged(content, fc.record({ length: fc.oneof(bound, fc.tuple(bound, bound)) }));
const { item } = fc.letrec((tie) => ({
  items: fc.array(tie('item'), { minLength: 1, maxLength: 2 }),
  item: fc.oneof(
    { maxDepth: 2 },
    fc.record({ array: list }),
    merged(
      fc.record({ line: fc.record({ x: fc.oneof(range, content), y: fc.oneof(range, list) }) }),
      rarely({ where: bound.map(String) }),
    ),
    fc.record({ ints: fc.record({ m: fc.tuple(fc.constant(0), bound) }) }),
    fc.record({ grid: merged(content, fc.record({ rows: bound, columns: bound }), rarely({ symmetric: flag })) }),
    fc.record({ permutation: fc.record({ length: bound }) }),
    fc.record({ parents: merged(fc.record({ nodes: bound }), some({ root: fc.constantFrom(0, -1, 'self') })) }),
    fc.record({ tree: merged(fc.record({ nodes: bound }), some({ directed: flag, weights: range })) }),
    fc.record({
      graph: merged(
        fc.record({ nodes: bound, edges: bound }),
        some({ directed: flag, connected: flag, acyclic: flag, loops: flag, multi: flag }),
      ),
    }),
    merged(fc.record({ repeat: bound, body: tie('items') }), rarely({ distinct: fc.constant(true) })),
    fc.record({ oneOf: fc.array(tie('items'), { minLength: 1, maxLength: 2 }) }),
  ),
}));

test('any spec, however senseless, is refused or gives only valid inputs', async () => {
  const source = 'unsigned h = (h * 3 + c) % 10007;';
  let fruitful = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(item, { minLength: 1, maxLength: 2 }), async (items) => {
      let spec;
      try {
        spec = compileSpec([{ ints: { n: [0, 8], m: [0, 8] } }, ...items]);
      } catch (error) {
        expect(error).toBeInstanceOf(UsageError);
        return;
      }
      const inputs = take(suiteInputs(spec, 1), 6);
      if (inputs.length < 6) return;
      fruitful++;
      inputs.push(...take(maximalInputs(spec, 1), 2));
      for (const attack of attackInputs(spec, { source, seed: 1, bucketCounts: [] }))
        inputs.push(...take(attack.inputs, 1));
      const texts = inputs.map(({ text }) => text);
      await shrink(spec, texts[5], async (text) => texts.push(text) % 3 === 0, { shouldStop: () => texts.length > 60 });
      for (const text of texts) expect(validate(spec, text)).toBeUndefined();
    }),
    { numRuns: 120, endOnFailure: true },
  );
  expect(fruitful).toBeGreaterThan(20);
});
