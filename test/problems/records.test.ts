import { deflateSync } from 'node:zlib';
import { execa } from 'execa';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { laidOut, type Shape, shapeOf } from '../../src/problems/records/call-shapes.ts';
import { parseExactly } from '../../src/problems/records/calls.ts';
import { tempFolder } from '../support/folders.ts';
import { pair, pickled, readOne, readRecord } from './support.ts';

const description = 'Double the number.';
const [one, two, three] = [pair('1\n', '2\n'), pair('2\n', '4\n'), pair('3\n', '6\n')];
const columns = ({ input, output }: typeof one) => ({ input: [input], output: [output] });

describe('canonical', () => {
  test('needs only a statement, and takes its id from the file', async () => {
    const { problem } = await readRecord({ statement: description, rating: null });
    expect(problem).toEqual({ id: 'a', statement: description, samples: [], tests: [], tags: [] });
  });

  test('finds programs and tests relative to the file', async () => {
    const { problem } = await readOne({
      'p/a.yaml':
        'statement: Go.\nchecker: check.cpp\nvalidator: valid.py\ntests:\n  - {input: {path: t\\1.in}, output: 2}\n',
      'p/check.cpp': '#include "util.h"\n',
      'p/valid.py': 'exit(0)',
      'p/util.h': '// util\n',
      'p/t/1.in': '1\n',
    });
    expect(problem.checker).toEqual({
      language: 'cpp17',
      text: '#include "util.h"\n',
      files: { 'util.h': '// util\n' },
    });
    expect(problem).toMatchObject({ tests: [one], validator: { language: 'python3', text: 'exit(0)' } });
  });

  test('YAML keeps the spelling of tests', async () => {
    const tests = '  - {input: 007, output: 1.50}\n  - {input: 123456789012345678901, output: null}\n';
    const { problem } = await readOne({ 'a.yaml': `statement: Go.\ntitle: null\ntests:\n${tests}` });
    expect(problem.tests).toEqual([pair('007\n', '1.50\n'), pair('123456789012345678901\n', 'null\n')]);
    expect(problem.title).toBeUndefined();
  });

  test('tags join the vocabulary, and the others are noted', async () => {
    const { problem, notes } = await readRecord({ statement: 'Go.', tags: ['Dynamic Programming', 'dp', 'cute'] });
    expect(problem.tags).toEqual(['dp']);
    expect(notes).toEqual([expect.stringContaining('"cute"')]);
  });

  test.each([
    [{ time_limit: 2 }, 'field time_limit: unknown; write timeLimitMs'],
    [{ timeLimitMs: '2s' }, 'field timeLimitMs: expected number'],
    [{ samples: [one, { input: '1' }] }, 'field samples[1].output'],
    [{ samples: [{ input: '1', output: 0.5 }] }, 'field samples[0].output: expected text in quotes'],
    [{ checker: 'absent.cpp' }, /field checker: .*absent.cpp: no such file/],
    [{ tests: [{ input: { path: '..' }, output: '' }] }, "leads out of the problem's folder"],
  ])('%j is refused', async (fields, message) => {
    await expect(readRecord({ statement: description, ...fields })).rejects.toThrow(message);
  });
});

describe('CodeContests', () => {
  const record = {
    name: '12_B. Twice',
    description,
    public_tests: columns(one),
    private_tests: columns(two),
    generated_tests: columns(three),
  };

  test('in full', async () => {
    const { problem, format } = await readRecord({
      ...record,
      difficulty: 8,
      cf_rating: 1200,
      cf_tags: ['math', ''],
      time_limit: { seconds: 1, nanos: 500_000_000 },
      memory_limit_bytes: 512_000_000,
      solutions: { language: [2, 4, 3], solution: ['c++', 'java', 'python'] },
      incorrect_solutions: { language: ['CPP'], solution: ['wrong'] },
    });
    expect(format).toBe('CodeContests');
    expect(problem).toMatchObject({ id: '12_B', title: 'Twice', timeLimitMs: 1500, memoryLimitMb: 512, rating: 1200 });
    expect(problem).toMatchObject({
      samples: [one],
      tests: [two, three],
      tags: ['math'],
      difficulty: 'codecontests:b',
    });
    expect(problem.submissions!.map(({ source, verdict }) => `${source.text} ${verdict}`)).toEqual([
      'c++ AC',
      'python AC',
      'wrong WA',
    ]);
  });

  test('0 and null mean unknown', async () => {
    const { problem } = await readRecord({ ...record, cf_rating: 0, time_limit: null, memory_limit_bytes: 0 });
    expect([problem.rating, problem.timeLimitMs, problem.memoryLimitMb]).toEqual([undefined, undefined, undefined]);
  });

  test('columns of different lengths are refused', async () => {
    const uneven = { ...record, private_tests: { input: ['1', '2'], output: ['2'] } };
    await expect(readRecord(uneven)).rejects.toThrow('field private_tests: 2 inputs but 1 outputs');
  });

  test('as AlphaCodium has it', async () => {
    const read = await readRecord({ ...record, public_tests: { ...columns(one), is_valid_test: null } });
    expect(read).toMatchObject({ format: 'CodeContests (AlphaCodium)', problem: { samples: [one] } });
  });

  test('as MapCoder has it', async () => {
    const listed = ({ input, output }: typeof one) => [{ input, output: [output] }];
    const shape = { id: 12, name: record.name, description, sample_io: listed(one), test_list: listed(two) };
    expect((await readRecord(shape)).problem).toMatchObject({ id: '12_B', samples: [one], tests: [two] });
  });
});

describe("the authors' JSON", () => {
  const record = (time_limit: unknown, space_limit: unknown) => ({
    description,
    time_limit,
    space_limit,
    public_tests: [pair('1', '2')],
  });

  test.each([
    [2000, 256],
    [2, 256_000_000],
    [2, 268_435_456],
  ])('limits of %d and %d are read by their size, and said to be', async (time, space) => {
    const { problem, notes } = await readRecord(record(time, space));
    expect(problem).toMatchObject({ timeLimitMs: 2000, memoryLimitMb: 256, samples: [one] });
    expect(notes).toEqual([expect.stringContaining('time_limit has no unit'), expect.stringContaining('space_limit')]);
  });

  test('an ambiguous limit needs its unit', async () => {
    await expect(readRecord(record(100, null))).rejects.toThrow('100 may be seconds or milliseconds');
    await expect(readRecord(record(null, 65_536))).rejects.toThrow('--memory-unit');
    const read = await readRecord(record(100, 65_536), { timeUnit: 'ms', memoryUnit: 'KB' });
    expect(read).toMatchObject({ problem: { timeLimitMs: 100, memoryLimitMb: 64 }, notes: [] });
  });
});

test('AetherCode', async () => {
  const { problem } = await readRecord({
    id: 60,
    description: `${description}\n\nMemory limit: 1 GB\n\n### Sample Input\n\`\`\`\n1\n\`\`\`\n### Sample Output\n\`\`\`\n2\n\`\`\``,
    time_limit: 3000,
    test_cases: [two],
    checker: '#include "testlib.h"',
    difficulty: 'Easy',
  });
  expect(problem).toMatchObject({ id: '60', timeLimitMs: 3000, memoryLimitMb: 1024, samples: [one], tests: [two] });
  expect(problem).toMatchObject({ checker: { protocol: 'testlib' }, difficulty: 'aethercode:easy' });
});

describe('open-r1/codeforces', () => {
  const record = { id: '12/B', description, input_format: 'n', output_format: '2n', note: null, examples: [one] };

  test('joins the sections, and knows its units', async () => {
    const official_tests = [pair('2\r\n', '4\r\n')];
    const { problem } = await readRecord({ ...record, time_limit: 0.5, memory_limit: 64, official_tests });
    expect(problem.statement).toBe(`${description}\n\n## Input\n\nn\n\n## Output\n\n2n`);
    expect(problem).toMatchObject({ id: '12/B', timeLimitMs: 500, memoryLimitMb: 64, samples: [one], tests: [two] });
  });

  test("its checkers come to speak testlib's protocol", async () => {
    const generated_checker = 'import sys\nprint(int(int(open(sys.argv[3]).read()) % 2 == 0))';
    const { checker } = (await readRecord({ ...record, generated_checker })).problem;
    const cwd = tempFolder({ 'check.py': checker!.text, even: '4', odd: '3', word: 'x' });
    const exit = async (output: string, answer: string) =>
      (await execa('python3', ['check.py', 'even', output, answer], { cwd, reject: false })).exitCode;
    const exits = [exit('even', 'even'), exit('odd', 'even'), exit('word', 'even'), exit('word', 'word')];
    expect(await Promise.all(exits)).toEqual([0, 1, 1, 3]);
  });
});

describe('APPS', () => {
  const question = `${description}\n\n-----Examples-----\nInput\n1\n\nOutput\n2\n`;
  const input_output = JSON.stringify({ inputs: ['2\n', ['3']], outputs: ['4\n', ['6']] });

  test('as a row and as a folder', async () => {
    const row = await readRecord({ problem_id: 7, question, input_output, solutions: '', difficulty: 'interview' });
    expect(row.problem).toMatchObject({ id: '7', samples: [one], tests: [two, three], difficulty: 'apps:interview' });
    const files = { '7/question.txt': question, '7/input_output.json': input_output };
    const folder = await readOne({ ...files, '7/metadata.json': '{"difficulty": "interview"}' }, '7');
    expect(folder.problem).toEqual(row.problem);
  });

  test('a function becomes a program, and its numbers keep their digits', async () => {
    const { problem } = await readRecord({
      question: 'Scale them.\n\nExample 1:\nInput: nums = [1,2], k = 2\nOutput: [2,4]\n',
      input_output: '{"fn_name": "scale", "inputs": [[[9007199254740993], 1]], "outputs": [[9007199254740993]]}',
      url: 'https://leetcode.com/problems/scale',
    });
    expect(problem.samples).toEqual([pair('2\n1 2\n2\n', '2\n2 4\n')]);
    expect(problem.tests).toEqual([pair('1\n9007199254740993\n1\n', '1\n9007199254740993\n')]);
    expect(problem.statement).toMatch(/- nums: a line with the list's length.*\n- k: a line with an integer/);
  });

  test('a result wrapped in a list of one is unwrapped', async () => {
    const wrapped = '{"fn_name": "f", "inputs": [[1]], "outputs": [[2]]}';
    expect((await readRecord({ question: description, input_output: wrapped })).problem.tests).toEqual([one]);
  });
});

describe('LiveCodeBench', () => {
  const record = { question_id: 'q', question_content: description, public_test_cases: JSON.stringify([one]) };
  const packed = (pickle: Buffer) => deflateSync(pickle).toString('base64');

  test('hidden tests are plain or pickled', async () => {
    const json = JSON.stringify([{ ...two, testtype: 'stdin' }]);
    for (const private_test_cases of [json, packed(pickled(json))])
      expect((await readRecord({ ...record, private_test_cases })).problem).toMatchObject({ tests: [two] });
  });

  test('a pickle that calls anything is refused', async () => {
    const call = Buffer.from('cbuiltins\nlen\n(S"x"\ntR.');
    await expect(readRecord({ ...record, private_test_cases: packed(call) })).rejects.toThrow(
      /field private_test_cases: .*never run/,
    );
  });

  test('a function takes its names from the starter code, and reals get a tolerance', async () => {
    const { problem } = await readRecord({
      ...record,
      public_test_cases: JSON.stringify([{ input: '[["a","b"],["c"]]\n"x y"', output: '0.5', testtype: 'functional' }]),
      starter_code: 'class Solution:\n    def rate(self, rows: Dict[str, List[str]], text: str) -> float:',
      metadata: '{"func_name": "rate"}',
    });
    expect(problem.samples).toEqual([pair('2\n2\na b\n1\nc\nx y\n', '0.5\n')]);
    expect(problem.statement).toMatch(/- rows: .*\n- text: /);
    expect(problem.tokenRules).toMatchObject({ absoluteTolerance: 1e-5, ignoreCase: 'none' });
  });
});

test('a program that follows the stated layout recovers every argument', () => {
  function recover(lines: string[], shape: Shape): unknown {
    const line = lines.shift()!;
    if (typeof shape !== 'object') return shape === 'word' || shape === 'line' ? line : JSON.parse(line);
    const isFlat = typeof shape.list !== 'object' && shape.list !== 'line';
    const source = isFlat ? lines.shift()!.split(' ') : lines;
    return Array.from({ length: Number(line) }, () => recover(source, shape.list));
  }
  const leaves = [fc.integer(), fc.boolean(), fc.string(), fc.stringMatching(/^[a-c]+$/), fc.constant('a\nb')];
  const kinds = [...leaves, fc.oneof(...leaves, fc.constant(null))].flatMap((leaf: fc.Arbitrary<unknown>) => [
    leaf,
    fc.array(leaf),
    fc.array(fc.array(leaf)),
  ]);
  fc.assert(
    fc.property(fc.oneof(...kinds.map((kind) => fc.array(kind))), (values) => {
      const exact = parseExactly(JSON.stringify(values)) as unknown[];
      const shape = shapeOf(exact);
      expect(exact.map((value) => recover(laidOut(value, shape).split('\n'), shape))).toEqual(values);
    }),
    { numRuns: 300 },
  );
});
