import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderFailure } from '../../src/judge/failure.ts';
import { compareTokens } from '../../src/judge/tokens.ts';

const rendered = (input: string, expected: string, output: string) =>
  renderFailure({ input, expected, output, ...compareTokens(output, expected) });

test('marks the first difference in both outputs', () => {
  expect(rendered('2\n', '1 2\n3 4\n', '1 2 3 5\n').split('\n')).toEqual([
    'input:',
    '  2',
    'expected:',
    '  1 2',
    '  3 4',
    '    ^',
    'output:',
    '  1 2 3 5',
    '        ^',
  ]);
});

test('marks the end of an output that is too short', () => {
  expect(rendered('', '1 2', '1')).toMatch(/^input:\n {2}\(empty\)\n[^]*output:\n {2}1\n {3}\^ \(the end\)$/);
});

test('is short at any size, with the caret under the wrong token', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 20_000 }),
      fc.nat(),
      fc.constantFrom(' ', '\n', '\r\n'),
      (size, at, space) => {
        const numbers = Array.from({ length: size }, (_, index) => `${index}`);
        const text = rendered('😀'.repeat(size), numbers.join(space), numbers.with(at % size, 'X').join(space));
        const lines = text.slice(text.indexOf('output:')).split('\n');
        const caret = lines.findIndex((line) => line.includes('^'));
        expect(lines[caret - 1]![lines[caret]!.indexOf('^')]).toBe('X');
        expect(text.length).toBeLessThan(1000);
      },
    ),
    { numRuns: 40 },
  );
});
