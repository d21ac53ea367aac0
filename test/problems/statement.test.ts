import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { concernsOf } from '../../src/problems/concerns.ts';
import { readStatementFile } from '../../src/problems/statement/statement-file.ts';
import { layouts } from './layouts.ts';
import { pair, readOne, savedForms } from './support.ts';

const samples = [pair('3\n1 1 2\n', '1\n'), pair('1\n7\n', '0\nNO\n')];
const read = async (text: string, name = 'a.txt') => (await readOne({ [name]: text })).problem;

describe.each(Object.entries(layouts))('%s', (name, layout) => {
  test('gives its title, limits and samples', async () => {
    const problem = await read(layout(samples), name);
    expect(problem).toMatchObject({ timeLimitMs: 1500, memoryLimitMb: 64, samples, tests: [] });
    expect(problem.title).toMatch(/^(A\. |A - )?Paired Socks$/);
    expect(problem.statement).toMatch(/Zoë has n socks|носков/);
  });

  test('reads the same however it was saved', async () => {
    const clean = await read(layout(samples), name);
    for (const save of [...Object.values(savedForms), (text: string) => text.replaceAll('\n', '\r')])
      expect((await readOne({ [name]: save(layout(samples)) })).problem).toEqual(clean);
  });

  test('gives back any samples of numbers, words and grids', async () => {
    const token = fc.oneof(fc.integer().map(String), fc.constantFrom('YES', 'abba', '..#.', '#..#', '*.*', '0.25'));
    const line = fc.array(token, { minLength: 1, maxLength: 4 }).map((tokens) => `${tokens.join(' ')}\n`);
    const text = fc.array(line, { minLength: 1, maxLength: 4 }).map((lines) => lines.join(''));
    const any = fc.uniqueArray(fc.record({ input: text, output: text }), { minLength: 1, selector: (s) => s.input });
    const reading = { folder: '.', options: {}, note: () => {} };
    await fc.assert(
      fc.asyncProperty(any, async (shown) => {
        expect((await readStatementFile(layout(shown), `/dev/${name}`, reading)).samples).toEqual(shown);
      }),
    );
  });
});

describe('limits', () => {
  test.each([
    ['Time limit: 250 ms\nMemory limit: 1 GB', 250, 1024],
    ['Time\u00a0limit:\u00a02\u00a0s\nMemory\u00a0limit:\u00a032\u00a0MB', 2000, 32],
    ['Time limit (ms): 700\nMemory limit: 268435456 bytes', 700, 256],
    ['The race has a time limit of 5 minutes.', undefined, undefined],
  ])('%j', async (header, time, memory) => {
    const { timeLimitMs, memoryLimitMb } = await read(`Race\n${header}\nWho wins?`);
    expect([timeLimitMs, memoryLimitMb]).toEqual([time, memory]);
  });

  test('a missing unit is asked for, not guessed', async () => {
    const files = { 'a.md': '# Race\n\nTime limit: 100\n\nWho wins?' };
    await expect(readOne(files)).rejects.toThrow(/a.md: line 3: "Time limit: 100" needs .* a unit.*--time-limit/);
    expect((await readOne(files, 'a.md', { timeUnit: 'ms' })).problem.timeLimitMs).toBe(100);
    expect((await readOne(files, 'a.md', { timeLimitMs: 7 })).problem.timeLimitMs).toBe(7);
  });
});

test('a sample whose halves cannot be told apart is left out, with a note', async () => {
  const { problem, notes } = await readOne({ 'a.txt': 'Add.\nSample Input 1\tSample Output 1\n2\n1\n1\n2\n' });
  expect(problem.samples).toEqual([]);
  expect(notes).toEqual([expect.stringContaining('nothing shows where its input ends')]);
});

test('columns typed side by side are a sample', async () => {
  const { samples: found } = await read('Add.\nSample Input    Sample Output\n2               3\n1 2\n');
  expect(found).toEqual([pair('2\n1 2\n', '3\n')]);
});

test('a page keeps formulas and marks pictures', async () => {
  const page = '<main><p>Is $$$a_i &lt; 10$$$ or 10<sup>9</sup>?<img src="a.png"></p><script>track()</script></main>';
  expect((await read(page, 'a.html')).statement).toBe('Is $a_i < 10$ or 10^{9}?<image>');
});

test('a page of several problems is refused', async () => {
  await expect(read('<div class="problem-statement">A</div>'.repeat(2), 'a.html')).rejects.toThrow('holds 2 problems');
});

test('LaTeX loses its scaffolding and comments', async () => {
  const problem = await read('\\problemname{Tax}\n% private\nPay $5\\%$.\n\\section*{Input}\nOne line.', 'a.tex');
  expect(problem).toMatchObject({ title: 'Tax', statement: 'Pay $5\\%$.\n## Input\n\nOne line.' });
});

test('an embedded picture does not reach the model', async () => {
  const { statement } = await read(`See ![map](data:image/png;base64,${'QUJD'.repeat(5000)}).`, 'a.md');
  expect(statement).toBe('See ![map](picture).');
});

describe('files beside a statement', () => {
  test('are hidden tests in natural order, unless called samples; .ans wins over .out', async () => {
    const { problem, notes } = await readOne({
      'a.md': 'Double it.',
      'sample1.in': '1',
      'sample1.out': '2',
      'tests/10.in': '10\r\n',
      'tests/10.out': 'mine',
      'tests/10.ans': '20\r\n',
      'tests/2.in': '2\n',
      'tests/2.out': '4\n',
      'lonely.in': '3\n',
    });
    expect(problem.samples).toEqual([pair('1\n', '2\n')]);
    expect(problem.tests).toEqual([
      { name: 'tests/2', ...pair('2\n', '4\n') },
      { name: 'tests/10', ...pair('10\n', '20\n') },
    ]);
    expect(notes).toEqual([expect.stringContaining('lonely.in has no .out or .ans')]);
  });

  test('go to the statement that they are named after', async () => {
    const files = { 'p1.md': 'One.', 'p10.md': 'Ten.', 'p1.in': '1', 'p1.out': '1', 'p10.in': '10', 'p10.out': '10' };
    expect((await readOne(files)).problem.tests.map(({ name }) => name)).toEqual(['p1']);
  });

  test('a large one saved on Windows is cleaned too', async () => {
    const text = '1 2\n'.repeat(300_000);
    const files = { 'a.md': 'Add.', 'a.in': savedForms['UTF-16 LE and CRLF']!(text), 'a.out': '3\n' };
    expect((await readOne(files)).problem.tests[0]!.input === text).toBe(true);
  });
});

test.each([
  [{}, []],
  [{ statement: 'See <image>.' }, ['picture']],
  [{ statement: 'See ![the map](map.png).' }, ['picture']],
  [{ statement: 'This is an interactive problem.' }, ['interactive']],
  [{ interactive: true, interactor: { language: 'c' as const, text: '' } }, []],
  [{ needsChecker: true }, ['no-checker']],
  [{ timeLimitMs: undefined, samples: [] }, ['default-limit', 'no-samples']],
])('the concerns of %j are %j', (change, kinds) => {
  const problem = { id: 'a', statement: 'Add.', timeLimitMs: 1000, memoryLimitMb: 64, samples, ...change };
  expect(concernsOf(problem).map(({ kind }) => kind)).toEqual(kinds);
});
