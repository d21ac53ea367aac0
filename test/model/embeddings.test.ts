import { expect, test } from 'vitest';
import { openEmbedder } from '../../src/model/embeddings.ts';
import { refusal, scripted } from './support.ts';

const numbered = (input: string[], encode: (vector: number[]) => unknown = (vector) => vector) => ({
  status: 200,
  body: { data: input.map((text, index) => ({ index, embedding: encode([parseInt(text) || 0, 0.5]) })).reverse() },
});

async function open(script: Parameters<typeof scripted>[0] = ({ body }) => numbered(body.input)) {
  const { config, sleep, requests } = await scripted(script, { flags: { embeddingsModel: 'e' } });
  return { embedder: openEmbedder(config, sleep)!, sent: () => requests.map(({ body }) => body.input as string[]) };
}

test('there is no embedder without a model', async () => {
  expect(openEmbedder((await scripted([])).config)).toBeUndefined();
});

test('vectors come in order', async () => {
  const { embedder, sent } = await open(({ body }) =>
    numbered(body.input, (vector) => Buffer.from(Float32Array.from(vector).buffer).toString('base64')),
  );
  expect((await embedder.embed(['1', '2', '3'])).map((vector) => [...vector])).toEqual([1, 2, 3].map((n) => [n, 0.5]));
  expect(sent()).toEqual([['1', '2', '3']]);
});

test("requests stay within the API's limits", async () => {
  const { embedder, sent } = await open();
  await embedder.embed(['', ...Array.from({ length: 40 }, (_, n) => `${n}${'語'.repeat(9000)}`)]);
  expect(sent().map(({ length }) => length)).toEqual([37, 4]);
  expect(
    sent()
      .flat()
      .every((text) => /^( |\d+語+)$/.test(text) && Buffer.byteLength(text) < 8192),
  ).toBe(true);
});

test('a request holds at most 2,048 texts', async () => {
  const { embedder, sent } = await open();
  expect(await embedder.embed(Array.from({ length: 2049 }, (_, n) => String(n)))).toHaveLength(2049);
  expect(sent().map(({ length }) => length)).toEqual([2048, 1]);
});

test.each([
  [refusal(500, { message: 'down' }), /down, after 6 tries/],
  [
    refusal(500, { message: 'input (902 tokens) is too large to process' }),
    /process\)\. Lower embeddings.maxInputBytes/,
  ],
  [numbered(['1']), /1 vectors came for 2 texts/],
  [numbered(['1', '2'], () => 'AAA='), /finite numbers/],
])('%j is a fault', async (answer, reason) => {
  await expect((await open([answer])).embedder.embed(['1', '2'])).rejects.toThrow(reason);
});
