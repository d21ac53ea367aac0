import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import { parsePiece, splitLines, splitObjects } from '../../src/problems/files/json.ts';
import type { Problem } from '../../src/problems/problem.ts';
import { readProblem, readSet } from '../../src/problems/read.ts';
import { checkOutput, writeSet } from '../../src/problems/write.ts';
import { tempFolder } from '../support/folders.ts';
import { jsonLines, pair, readAll, readOne, savedForms } from './support.ts';

const records = ['Ünï {"a"}', 'Two \\', '三'].map((statement, index) => ({ id: `p${index}`, statement }));

async function all<T>(items: AsyncIterable<T>) {
  const found: T[] = [];
  for await (const item of items) found.push(item);
  return found;
}

describe.each([
  ['a.jsonl', jsonLines(records)],
  ['list.json', JSON.stringify(records, undefined, 2)],
  ['lines.json', jsonLines(records)],
  ['unnamed', records.map((record) => JSON.stringify(record, undefined, 2)).join('\n')],
  ['documents.yaml', records.map((record) => `---\n${JSON.stringify(record)}\n`).join('')],
  ['list.yml', records.map((record) => `- ${JSON.stringify(record)}\n`).join('')],
])('%s', (name, text) => {
  test('is a set, gzipped or not, however it was saved', async () => {
    for (const content of [text, ...Object.values(savedForms).map((save) => save(text))]) {
      expect((await readAll({ [name]: content })).problems).toMatchObject(records);
      expect((await readAll({ [`${name}.gz`]: gzipSync(content) })).problems).toMatchObject(records);
    }
  });
});

test('Parquet is read across row groups, with 64-bit integers', async () => {
  const columnData = [
    { name: 'id', data: [1n, 2n, 3n], type: 'INT64' as const },
    { name: 'description', data: ['One.', null, 'Three.'], type: 'STRING' as const },
    { name: 'time_limit', data: [1000n, 2000n, 3000n], type: 'INT64' as const },
    { name: 'test_cases', data: [[pair('1', '2')], [], []], type: 'JSON' as const },
  ];
  const { problems, bad } = await readAll({ a: new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize: 2 })) });
  expect(problems).toMatchObject([
    { id: '1', timeLimitMs: 1000, tests: [pair('1\n', '2\n')] },
    { id: '3', timeLimitMs: 3000 },
  ]);
  expect(bad).toEqual([expect.stringMatching(/^a, row 2: field description/)]);
});

test('a folder is a set of what it holds, less clutter', async () => {
  const files = { 's/10.md': 'Ten.', 's/2/problem.md': 'Two.', 's/2/hints.md': 'No.', 's/README.md': 'No.' };
  const { problems } = await readAll({ ...files, 's/.git/a.json': '{', 's/z.jsonl': jsonLines(records) }, 's');
  expect(problems.map(({ id }) => id)).toEqual(['2', '10', 'p0', 'p1', 'p2']);
});

test('a loop of links is refused', async () => {
  const folder = tempFolder();
  symlinkSync(folder, join(folder, 'again'));
  await expect(all(readSet(folder))).rejects.toThrow('a loop of symbolic links');
});

test('repeated ids are made unique', async () => {
  const { problems } = await readAll({ 'a.jsonl': jsonLines(['x', 'x~2', 'x'].map((id) => ({ id, statement: id }))) });
  expect(problems.map(({ id }) => id)).toEqual(['x', 'x~2', 'x~3']);
});

test('one problem of a set is picked by its id', async () => {
  const path = join(tempFolder({ 'a.jsonl': `{broken\n${jsonLines(records)}` }), 'a.jsonl');
  expect(await readProblem(path, { id: 'p1' })).toMatchObject(records[1]!);
  await expect(readProblem(path, { id: 'p9' })).rejects.toThrow(
    /a.jsonl:1: not valid JSON[^]*no problem has the id p9/,
  );
});

describe('bad records', () => {
  test('are named by file, line and field, and spoil nothing else', async () => {
    const text = `${jsonLines([records[0]])}\n{"statement": \n{"statement": "a", "tags": [1]}\n7\n${jsonLines([records[1]])}`;
    const { problems, bad } = await readAll({ 'a.jsonl': text });
    expect(problems).toMatchObject(records.slice(0, 2));
    expect(bad).toEqual([
      expect.stringMatching(/^a.jsonl:3: not valid JSON/),
      'a.jsonl:4: field tags[0]: expected string, received number',
      expect.stringMatching(/^a.jsonl:5: expected a problem/),
    ]);
  });

  test('in YAML too', async () => {
    const { problems, bad } = await readAll({ 'a.yaml': 'statement: a\nstatement: b\n---\nstatement: c\n' });
    expect(problems).toMatchObject([{ statement: 'c' }]);
    expect(bad).toEqual(['a.yaml:1: not valid YAML: line 2: statement is given twice']);
  });

  test.each([
    ['a.json', '{\n"statement": "a",\n}', 'not valid JSON on line 3'],
    ['a.json', '[{"statement": ""}', 'the statement is empty'],
    ['a.json', '{"text": "a"}', 'the fields (text) are those of no other known format'],
    ['commented', '// exported\n{"statement": "a"}', 'line 1: expected a JSON object'],
    ['a.jsonl.gz', gzipSync(jsonLines(records)).subarray(0, 30), 'cut short'],
    ['a.md', Buffer.from('Zoë', 'latin1'), 'save it as UTF-8'],
    ['a.md', '', 'the statement is empty'],
    ['a.png', '\0\0\0', 'not text'],
    ['a.pdf', '%PDF-1.7', 'a PDF is not read'],
    ['a.parquet', 'version https://git-lfs.github.com/spec/v1', 'git lfs pull'],
    ['a.parquet', 'PAR1 and no more', 'a bad Parquet file'],
    ['a.cpp', 'int main() {}', 'a program, where a problem is expected'],
    ['a.jsonl', '\n', 'holds no problem'],
  ])('%s of %j', async (name, content, message) => {
    await expect(readOne({ [name]: content })).rejects.toThrow(message);
  });
});

test('records are found wherever the chunks are cut', async () => {
  const objects = fc.array(
    fc.record({ text: fc.string({ unit: fc.constantFrom(...'"\\{}[]\né'.split('')) }), more: fc.jsonValue() }),
  );
  await fc.assert(
    fc.asyncProperty(objects, fc.integer({ min: 1, max: 40 }), async (values, size) => {
      const split = async (splitter: typeof splitLines, text: string) => {
        const bytes = Buffer.from(text);
        const starts = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) => index * size);
        const pieces = await all(splitter(Readable.from(starts.map((at) => bytes.subarray(at, at + size)))));
        return JSON.stringify(pieces.map(parsePiece));
      };
      expect(await split(splitLines, jsonLines(values))).toBe(JSON.stringify(values));
      expect(await split(splitObjects, JSON.stringify(values, undefined, 1))).toBe(JSON.stringify(values));
    }),
  );
});

describe('writing', () => {
  const words = fc.constantFrom(' ', '\n', '\t', '007', 'null', 'é', '#', ': ', '- ', '"', '---', '\\', '1.0', '😀');
  const text = fc.string({ unit: words }).map((body) => `${body}\n`);
  const cases = fc.array(fc.record({ input: text, output: text }), { maxLength: 3 });
  const problems = fc
    .array(fc.record({ statement: text, samples: cases, tests: cases }), { minLength: 1, maxLength: 3 })
    .map((set) => set.map((one, index) => ({ ...one, id: `0${index}`, statement: `${one.statement}?`, tags: [] })));

  test.each(['a.json', 'a.jsonl.gz', 'a.yaml'])('%s reads back the same', async (name) => {
    const path = join(tempFolder(), name);
    await fc.assert(
      fc.asyncProperty(problems, async (set) => {
        await writeSet(path, set);
        expect(await all(readSet(path))).toEqual(set);
      }),
    );
  });

  test('a failure leaves the old file, and nothing else', async () => {
    const folder = tempFolder({ 'a.jsonl': 'old' });
    function* failing(): Iterable<Problem> {
      yield { id: 'a', statement: 'a', samples: [], tests: [], tags: [] };
      throw new Error('stopped');
    }
    await expect(writeSet(join(folder, 'a.jsonl'), failing())).rejects.toThrow('stopped');
    expect([readdirSync(folder), readFileSync(join(folder, 'a.jsonl'), 'utf8')]).toEqual([['a.jsonl'], 'old']);
  });

  test('an input is never replaced', () => {
    const folder = tempFolder({ 'a.json': '' });
    const path = join(folder, 'a.json');
    for (const input of [path, folder]) expect(() => checkOutput(path, [input])).toThrow('is also an input');
  });
});
