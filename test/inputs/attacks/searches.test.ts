import { expect, test } from 'vitest';
import { validate } from '../../../src/inputs/validate.ts';
import { catalogue, numbersOf, specOf } from '../specs.ts';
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
