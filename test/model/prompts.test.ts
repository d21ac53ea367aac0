import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fenced, fillPrompt } from '../../src/model/prompts.ts';
import { fencedBlocks } from '../../src/model/replies/fences.ts';
import { tempFolder } from '../support/folders.ts';

const prompts = () => tempFolder({ 'a.md': '{{x}} {{> b}} {{1, 2}}\n', 'b.md': '[{{y}}]\n', 'loop.md': '{{> loop}}' });

test('values stay text', () => {
  const x = "$$$n$$$ $' {{y}} {{> b}}";
  expect(fillPrompt('a', { x, y: '' }, prompts())).toBe(`${x} [] {{1, 2}}`);
});

test('a missing or unused variable and a circular inclusion are errors', () => {
  expect(() => fillPrompt('a', { x: '' }, prompts())).toThrow('needs the variable y');
  expect(() => fillPrompt('b', { y: '', z: '' }, prompts())).toThrow('does not use z');
  expect(() => fillPrompt('loop', {}, prompts())).toThrow('includes itself');
});

test('no text closes its fence', () => {
  const texts = fc.string({ unit: fc.constantFrom('`', '```', '~~~', '\n', 'cpp', ' ') }).map((text) => `${text}\n`);
  fc.assert(
    fc.property(texts, (body) => {
      expect(fencedBlocks(fenced(body, 'text'))).toMatchObject([{ language: 'text', body }]);
    }),
  );
});
