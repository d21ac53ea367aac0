import { createWriteStream, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { parquetWriteFile } from 'hyparquet-writer';
import { megabyte } from '../src/problems/files/limits.ts';
import { command, inScratch, measured, median } from './process.ts';

const floorScript = `zlib.gunzipSync(fs.readFileSync(process.argv[1])).toString().trim().split('\\n').map((line) => JSON.parse(line))`;

async function againstFloor(set: string, folder: string): Promise<void> {
  const runs = {
    'unzip and parse': ['-e', floorScript, set],
    convert: [command, 'convert', set],
    'convert -o set.jsonl': [command, 'convert', set, '-o', join(folder, 'set.jsonl')],
  };
  const times = Object.keys(runs).map((name) => ({ name, wall: [] as number[], cpu: [] as number[] }));
  for (let round = 0; round < 9; round++) {
    for (const [index, args] of Object.values(runs).entries()) {
      const { ms, cpuMs, exitCode, stderr } = await measured(args, false);
      if (exitCode !== 0) throw new Error(stderr);
      times[index]!.wall.push(ms);
      times[index]!.cpu.push(cpuMs);
    }
  }
  console.table(times.map(({ name, wall, cpu }) => ({ name, ms: median(wall), cpuMs: median(cpu) })));
}

/** A problem of 1 MB. */
const large = (index: number) => ({
  description: `Problem ${index}.`,
  test_cases: [{ input: `${index} `.padEnd(megabyte, '123456 78\n'), output: '1\n' }],
});

async function writeLines(path: string, count: number): Promise<void> {
  function* lines(): Iterable<string> {
    for (let index = 0; index < count; index++) yield `${JSON.stringify(large(index))}\n`;
  }
  await pipeline(lines(), createGzip({ level: 1 }), createWriteStream(path));
}

function writeParquet(filename: string, count: number): void {
  const rows = Array.from({ length: count }, (_, index) => large(index));
  const columnData = [
    { name: 'description', data: rows.map((row) => row.description), type: 'STRING' as const },
    { name: 'test_cases', data: rows.map((row) => row.test_cases), type: 'JSON' as const },
  ];
  parquetWriteFile({ filename, columnData, rowGroupSize: 20 });
}

const filled = (piece: string, bytes: number): string => piece.repeat(Math.floor(bytes / piece.length));

/** The costliest shapes known, at a tenth of each limit, just under it and past it. */
const degenerate: Record<string, [piece: string, limit: number]> = {
  'lines.txt': ['a\n', 4 * megabyte],
  'labels.txt': ['Sample Input 1\n1\nSample Output 1\n', 4 * megabyte],
  'verbatim.tex': ['\\begin{verbatim}', 4 * megabyte],
  'tags.html': ['a<br>', 2_500_000],
  'items.yaml': ['- statement: a\n', 830_000],
};

async function row(name: string, path: string) {
  const { cpuMs, peakMb, exitCode, stderr } = await measured(['--max-old-space-size=512', command, 'convert', path]);
  const refusal = /(larger|more) than[^;\n]*/.exec(stderr)?.[0] ?? '';
  return { name, fileMb: Number((statSync(path).size / megabyte).toFixed(1)), cpuMs, peakMb, exitCode, refusal };
}

/** With a folder that holds tagged/problems.jsonl.gz, the speed on it; without, memory on large and degenerate files. */
export async function run([data]: string[]): Promise<void> {
  await inScratch(async (folder) => {
    if (data !== undefined) return againstFloor(join(data, 'tagged/problems.jsonl.gz'), folder);
    const rows = [];
    for (const [name, write, counts] of [
      ['set.jsonl.gz', writeLines, [300, 3000]],
      ['set.parquet', writeParquet, [40, 400]],
    ] as const) {
      for (const count of counts) {
        await write(join(folder, name), count);
        rows.push(await row(`${name}, ${count} MB unpacked`, join(folder, name)));
      }
    }
    for (const [name, [piece, limit]] of Object.entries(degenerate)) {
      for (const share of [0.1, 0.99, 1.1]) {
        writeFileSync(join(folder, name), filled(piece, share * limit));
        rows.push(await row(`${name}, ${share} of the limit`, join(folder, name)));
      }
    }
    console.table(rows);
  });
}
