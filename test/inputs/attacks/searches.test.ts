import fc from 'fast-check';
import { expect, test } from 'vitest';
import { attackInputs } from '../../../src/inputs/attacks/attacks.ts';
import { validate } from '../../../src/inputs/validate.ts';
import { catalogue, numbersOf, specOf, take } from '../specs.ts';
import { attack } from './support.ts';

/** The highest score among a search's first inputs. `outcomeOf` is what it is told of each. */
function best({ inputs }, count, scoreOf, outcomeOf) {
  let highest = 0;
  for (const { text, report } of inputs) {
    highest = Math.max(highest, scoreOf(text));
    const outcome = outcomeOf(scoreOf(text));
    if (outcome) report?.(outcome);
    if (--count === 0) break;
  }
  return highest;
}

test.each(Object.keys(catalogue))('mutants of a sample of the spec %s are valid', (name) => {
  const { yaml, valid } = catalogue[name];
  const spec = specOf(yaml);
  const faults = [];
  const note = (text) => faults.push(validate(spec, text));
  best(attack('mutation', spec, { samples: [valid] }), 100, note, (count) => ({ answer: `${count}`, cpuMs: 0 }));
  expect(faults.length).toBeGreaterThan(5);
  expect(faults.filter(Boolean)).toEqual([]);
});

test('mutation follows rare answers to an input that it does not reach blind', () => {
  const spec = specOf("[string: { length: 14, alphabet: '012' }]");
  const matched = (text) => Array.from('20110221012002').findIndex((letter, at) => text[at] !== letter) >>> 0;
  const search = (outcomeOf) => best(attack('mutation', spec), 6000, (text) => Math.min(14, matched(text)), outcomeOf);
  expect(search((length) => ({ answer: `${2 ** length}`, cpuMs: 0 }))).toBe(14);
  expect(search(() => ({ answer: 'no', cpuMs: 0 }))).toBeLessThan(12);
});

test('mutation grows a sample within a promise that only a validator knows', () => {
  const spec = specOf('[ints: { n: [1, 1000] }, array: { length: n, values: [1, 10^9] }]');
  const lengthIfValid = (text) => {
    const [length, ...values] = numbersOf(text);
    return values.every((value) => value % 7919 === 1234) ? length : 0;
  };
  const search = attack('mutation', spec, { samples: ['2\r\n1234 9153 \r\n'] });
  expect(best(search, 2000, lengthIfValid, (length) => length && { answer: `${length}`, cpuMs: 0 })).toBeGreaterThan(
    30,
  );
});

test('mutation tries the words and numbers of both programs, and near misses of them', () => {
  const spec = specOf('[ints: { k: [1, 10^9] }, string: { length: [1, 50], alphabet: a-z }]');
  const programs = { source: 'if (k == 40961) return;', reference: 'found = text.find("walrus");' };
  const texts = [];
  best(
    attack('mutation', spec, programs),
    1000,
    (text) => texts.push(text),
    () => ({ cpuMs: 0 }),
  );
  for (const wanted of [/^40961\n/, /^40960\n/, /walrus/, /wlarus/])
    expect(texts.join('')).toMatch(new RegExp(wanted, 'm'));
});

test('mutation makes a slow input slower, but only one that is slow for the time limit', () => {
  const spec = specOf(`[ints: { ${Array.from('abcdefgh', (name) => `${name}: [0, 1000]`).join(', ')} }]`);
  const timeOf = (text) => 500 * 1.2 ** numbersOf(text).filter((value, at) => value === at % 2).length;
  const search = (timeLimitMs) => {
    const { inputs } = attack('mutation', spec, { samples: ['500 500 500 500 500 500 500 500\n'], timeLimitMs });
    inputs.next().value.report({ cpuMs: 0 });
    return best({ inputs }, 400, timeOf, (cpuMs) => ({ cpuMs }));
  };
  expect(search(2000)).toBeCloseTo(500 * 1.2 ** 8);
  expect(search(10 ** 6)).toBeLessThan(500 * 1.2 ** 7);
});

test('mutation adds lines that differ from the old ones', () => {
  const spec = specOf(
    '[ints: { n: [1, 100] }, { repeat: n, distinct: true, body: [ints: { x: [1, 10^9], y: [1, 10^9] }] }]',
  );
  const grown = take(attack('mutation', spec, { samples: ['2\n700001 700002\n800001 800002\n'] }).inputs, 200).filter(
    ({ text }) => numbersOf(text)[0] > 2 && text.includes('700001 700002') && text.includes('800001 800002'),
  );
  expect(grown.length).toBeGreaterThan(10);
});

test('inflation repeats a sample to the full size, and may keep its other sizes', () => {
  const spec = specOf(
    '[string: { length: [1, 100], alphabet: a-z }, ints: { m: [1, 900] }, { repeat: m, body: [oneOf: [[ints: { op: 0, u: [1, 9] }], [ints: { op: 1 }]]] }]',
  );
  const texts = [...attack('inflation', spec, { samples: ['ab\n3\n0 4\n1\n0 2\n'] }).inputs].map(({ text }) => text);
  expect(texts).toContain(`ab\n900\n${'0 4\n1\n0 2\n'.repeat(300)}`);
  expect(texts).toContain(
    `${'a'.repeat(50)}${'b'.repeat(50)}\n900\n${'0 4\n'.repeat(300)}${'1\n'.repeat(300)}${'0 2\n'.repeat(300)}`,
  );
});

test('what one attack finds with a new kind of answer, the searches build on', () => {
  const spec = specOf('[ints: { n: [1, 1000] }, array: { length: n, values: [1, 10^9] }]');
  const attacks = attackInputs(spec, { source: '', seed: 1, bucketCounts: [] });
  const first = (name) => take(attacks.find((one) => one.name === name).inputs, 1)[0];
  first('overflow').report({ answer: 'rare', cpuMs: 0 });
  expect(first('inflation').text).toBe(
    `1000\n${Array(1000)
      .fill(10 ** 9)
      .join(' ')}\n`,
  );
});

test('thresholds are tried on both sides of a step in the answer', () => {
  fc.assert(
    fc.property(fc.bigInt(10n ** 6n, 10n ** 12n), fc.nat(), (step, seed) => {
      const spec = specOf('[ints: { x: [-10^18, 10^18] }]');
      const tried = [];
      const answerOf = (count) => ({ answer: `${tried[count - 1] / step}`, cpuMs: 0 });
      best(attack('thresholds', spec, { seed }), 70, (text) => tried.push(BigInt(text)), answerOf);
      expect(tried.some((x) => tried.includes(x + 1n) && x / step !== (x + 1n) / step)).toBe(true);
    }),
    { numRuns: 20 },
  );
});

test('thresholds of reals are left alone', () => {
  expect(attack('thresholds', specOf('[array: { length: 2, values: [1, 10^6], decimals: 6 }]'))).toBeUndefined();
});

test('mutation gives up where no input is small', () => {
  const spec = specOf('[array: { length: 50000, values: [10^8, 10^9] }]');
  expect([...attack('mutation', spec).inputs]).toEqual([]);
});

test('the worst case is climbed towards, one field after another', () => {
  const names = Array.from('abcdefgh');
  const spec = specOf(`[${names.map((name) => `array: { name: ${name}, length: 8, values: [1, 10^9] }`).join(', ')}]`);
  const isRising = (line) => numbersOf(line).every((value, at, all) => at === 0 || value > all[at - 1]);
  // Half must rise and half fall, so that no one pattern gives it all.
  const scoreOf = (text) =>
    text
      .trimEnd()
      .split('\n')
      .filter((line, at) => isRising(at % 2 === 0 ? line : line.split(' ').reverse().join(' '))).length;
  const search = (outcomeOf) => best(attack('worst case', spec), 3000, scoreOf, outcomeOf);
  expect(search((score) => ({ cpuMs: score }))).toBe(8);
  expect(search(() => undefined)).toBeLessThan(7);
});
