import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { splitLines } from '../../src/problems/files/json.ts';
import { megabyte } from '../../src/problems/files/limits.ts';
import { solvita } from '../support/cli.ts';
import { tempFolder } from '../support/folders.ts';

const capped = (megabytes: number) => ({ NODE_OPTIONS: `--max-old-space-size=${megabytes}` });
const nested = (depth: number) => `${'['.repeat(depth)}${']'.repeat(depth)}`;

/** An archive whose directory declares entries of 3 GB each. */
function swollenZip() {
  const zip = Buffer.from(zipSync({ a: Buffer.alloc(100), b: Buffer.alloc(100) }));
  for (let at = zip.indexOf('PK\x01\x02'); at >= 0; at = zip.indexOf('PK\x01\x02', at + 1))
    zip.writeUInt32LE(3e9, at + 24);
  return zip;
}

const aliases = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join('');

test.each([
  ['long.md', () => 'a'.repeat(5 * megabyte), 'the statement is larger than the limit of 4 MB'],
  ['long.json', () => JSON.stringify({ statement: 'a'.repeat(5 * megabyte) }), 'larger than the limit of 4 MB'],
  ['deep.html', () => '<div>'.repeat(100_000), 'nested deeper than 512'],
  ['wide.html', () => '<br>'.repeat(5_000_000), 'more than 500000 tags'],
  ['deep.yaml', () => '- '.repeat(100_000), 'nested deeper than 64'],
  ['wide.yaml', () => '- 1\n'.repeat(5_000_000), 'more than 500000 tokens'],
  ['aliases.yaml', () => `a0: &a0 [1]\n${aliases}`, 'not valid YAML'],
  ['deep.json', () => `{"statement": "a", "inputSpec": ${nested(100_000)}}`, 'nested deeper than 64'],
  [
    'call.json',
    () => JSON.stringify({ question: 'a', input_output: `{"fn_name": "f", "inputs": ${nested(100_000)}}` }),
    'nested deeper than 64',
  ],
  ['swollen.zip', swollenZip, 'larger than the limit of 4096 MB'],
  ['deep.zip', () => zipSync({ [`${'a/'.repeat(20)}a.md`]: Buffer.from('a') }), 'nested deeper than 16'],
])('%s is refused within 256 MB of heap', async (name, content, message) => {
  const cwd = tempFolder({ [name]: content() });
  const { exitCode, stderr } = await solvita(['convert', name], { cwd, env: capped(256) });
  expect(stderr).toContain(message);
  expect(exitCode).toBe(2);
});

test('a Parquet row group that would not fit the heap is refused, with the size that would do', async () => {
  const data = Array.from({ length: 48 }, (_, row) => String(row).padEnd(megabyte));
  const file = parquetWriteBuffer({ columnData: [{ name: 'statement', data }], codec: 'UNCOMPRESSED' });
  const cwd = tempFolder({ 'a.parquet': new Uint8Array(file) });
  const { stderr } = await solvita(['convert', 'a.parquet'], { cwd, env: capped(32) });
  expect(stderr).toContain('--max-old-space-size=98');
});

test('a record with no end is refused', async () => {
  async function* endless() {
    for (const chunk = Buffer.alloc(megabyte, 'a'); ;) yield chunk;
  }
  await expect(splitLines(endless())[Symbol.asyncIterator]().next()).rejects.toThrow('the limit of 500 MB');
});

test('a set four times the size of the heap streams through', async () => {
  const cwd = tempFolder();
  const record = JSON.stringify({ statement: 'Add.', tests: [{ input: '1 2\n'.repeat(megabyte / 4), output: '' }] });
  await pipeline(Array.from({ length: 128 }).fill(`${record}\n`), createWriteStream(join(cwd, 'set.jsonl')));
  const { stdout } = await solvita(['convert', 'set.jsonl', '-o', 'out.jsonl'], { cwd, env: capped(32) });
  expect(stdout).toContain('Read 128 problems');
});
