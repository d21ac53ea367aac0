import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { solvita } from '../support/cli.ts';
import {
  analysis,
  bestStretch,
  bruteForce,
  cleanSolve,
  cpp,
  draft,
  hiddenFault,
  kadane,
  plan,
  replying,
  spec,
} from '../support/script.ts';
import { setUp } from '../support/workplace.ts';

const programs = {
  'right.cpp': kadane(),
  'brute.cpp': bruteForce(),
  'empty stretch.cpp': kadane({ start: '0' }),
  'hidden.cpp': kadane({ finish: hiddenFault }),
  'large.cpp': kadane({ finish: 'if (n > 100000) best++;' }),
};
const withSpec = { ...bestStretch, inputSpec: parse(spec) };

/** Builds and runs one of a package's programs, as a contest system would. */
async function validatorAt(folder: string) {
  await execa('./build', { cwd: folder });
  return async (input: string, ...args: string[]) => {
    writeFileSync(join(folder, 'stdin'), input);
    const { exitCode } = await execa('sh', ['-c', '"$0" "$@" <"$FROM"', join(folder, 'run'), ...args], {
      env: { FROM: join(folder, 'stdin') },
      reject: false,
    });
    return exitCode;
  };
}

test('with no model, the package stops the wrong program, validates its inputs and reads back', async () => {
  const { cwd, json, endpoint } = await setUp(replying({}), withSpec, programs);
  const flags = ['--reference', 'right.cpp', '--no-model', '-o', 'best'];
  const made = await json('tests', 'problem.json', 'empty stretch.cpp', 'right.cpp', ...flags);
  expect(made).toMatchObject({ exitCode: 0, json: { certified: 200, target: 200, path: join(cwd, 'best') } });
  expect(endpoint.requests).toEqual([]);

  const [wrong, right] = made.json.programs;
  expect(right).toMatchObject({ verdict: 'AC', stoppedBy: [] });
  expect(wrong.verdict).toBe('WA');
  const answerOf = (name: string) => BigInt(readFileSync(join(cwd, 'best/data', `${name}.ans`), 'utf8'));
  const negative = made.json.tests.filter(({ name }) => answerOf(name) < 0n).map(({ name }) => name);
  expect(wrong.stoppedBy.map((stop) => stop.test)).toEqual(negative);
  expect(readdirSync(join(cwd, 'best/submissions/wrong_answer'))).toEqual(['1-empty_stretch.cpp']);

  const validate = await validatorAt(join(cwd, 'best/input_validators/spec'));
  expect([await validate('2\n1 -5\n'), await validate('2\n1\n')]).toEqual([42, 43]);
  const judged = await json('judge', 'best', 'right.cpp', 'empty stretch.cpp');
  expect(judged.json.programs.map(({ verdict }) => verdict)).toEqual(['AC', 'WA']);
  expect(judged.json.programs[0].tests).toHaveLength(made.json.tests.length);
});

test('programs in C++20, with headers of their own, and a validator all reach the package', async () => {
  const modern = `#include "span.h"\n${kadane({ finish: 'n = std::span(a).size();' })}`;
  const files = { 'modern.cpp': modern, 'span.h': '#include <span>\n', 'valid.py': 'input()\n' };
  const { cwd, json } = await setUp(replying({}), withSpec, files);
  const flags = ['--reference', 'modern.cpp', '--validator', 'valid.py', '--no-model', '--count', '2', '-o', 'b'];
  expect((await json('tests', 'problem.json', ...flags)).exitCode).toBe(0);
  expect(readdirSync(join(cwd, 'b/submissions/accepted/solution'))).toEqual(['main.cpp', 'span.h']);
  const validate = await validatorAt(join(cwd, 'b/input_validators/given'));
  expect([await validate('1\n'), await validate('')]).toEqual([42, 43]);
});

test('inputs that the reference cannot finish are left out, and that is said', async () => {
  const { json } = await setUp(replying({}), withSpec, programs);
  const made = await json('tests', 'problem.json', '--reference', 'brute.cpp', '--no-model', '--count', '5', '-o', 'b');
  expect(made.json.caveats).toEqual([expect.stringMatching(/2 inputs left out/)]);
  expect(made.json.tests).toHaveLength(6);
});

test('with a model, a hack joins the suite, and a verified program answers the large inputs', async () => {
  const { cwd, json } = await setUp(replying(cleanSolve), bestStretch, programs);
  const made = await json('tests', 'problem.json', 'hidden.cpp', 'large.cpp', '-o', 'best', '--seed', '1');
  expect(made).toMatchObject({ exitCode: 0, json: { certified: 50, target: 50 } });

  const [hidden, large] = made.json.programs.map(({ stoppedBy }) => stoppedBy.map((stop) => stop.test));
  expect(hidden).toEqual([expect.stringMatching(/hack/)]);
  expect(readFileSync(join(cwd, 'best/data', `${hidden[0]}.in`), 'utf8')).toBe('1\n7777\n');
  expect(large).toHaveLength(2);
  expect(large).toEqual(made.json.tests.filter(({ answeredBy }) => answeredBy === 'solution').map(({ name }) => name));

  const again = await json('resume', 'last', '-o', 'copy');
  expect(again.json.tests).toEqual(made.json.tests);
  expect(readdirSync(join(cwd, 'copy/data/secret'))).toEqual(readdirSync(join(cwd, 'best/data/secret')));
});

test("the Oracle's checker and validator speak ICPC's protocol in the package", async () => {
  const printing = (format: string) =>
    `#include <cstdio>\nint main() { int x; scanf("%d", &x); printf("${format}\\n", x); }`;
  const jury = (part: string, body: string) =>
    cpp(`#include "testlib.h"\nint main(int argc, char** argv) { ${body} }`, part);
  const script = {
    plan: plan({ answers: 'several', inputSpec: 'null' }),
    'plain-draft': cpp(`${printing('0 %d')}// plain`),
    draft: draft(printing('0 %d')),
    reference: [
      cpp(printing('%d 0'), 'reference'),
      jury(
        'checker',
        'registerTestlibCmd(argc, argv); int x = inf.readInt(), a = ouf.readInt(0, x); quitf(a + ouf.readInt(0, x) == x ? _ok : _wa, "sum");',
      ),
      jury('validator', 'registerValidation(argc, argv); inf.readInt(1, 1000); inf.readEoln(); inf.readEof();'),
      jury('generator', 'registerGen(argc, argv, 1); println(rnd.next(1, 1000));'),
    ].join(''),
    analysis: analysis('7\\n'),
  };
  const problem = {
    title: 'Split_100%',
    statement: 'Print any two non-negative integers with the sum $x \\le 1000$. <b> \\input{x}',
    samples: [{ input: '5\n', output: '2 3' }],
  };
  const { cwd, json } = await setUp(replying(script), problem, { 'other.cpp': printing('0 %d') });
  expect((await json('tests', 'problem.json', '-o', 'split', '--count', '10')).exitCode).toBe(0);

  const at = (path: string) => join(cwd, 'split', path);
  const check = await validatorAt(at('output_validator/checker'));
  const files = [at('data/sample/001.in'), at('data/sample/001.ans'), cwd];
  expect([await check('1 4\n', ...files), await check('1 3\n', ...files)]).toEqual([42, 43]);
  const validate = await validatorAt(at('input_validators/statement'));
  expect([await validate('1000\n'), await validate('1001\n')]).toEqual([42, 43]);
  expect((await json('judge', 'split', 'other.cpp')).json.programs[0].verdict).toBe('AC');
  expect(parse(readFileSync(at('problem.yaml'), 'utf8')).name).toBe('Split 100');
  expect(readFileSync(at('statement/problem.en.md'), 'utf8')).toContain('$x \\le 1000$. \\<b> \\\\input{x}');
});

test('no package is written without an accepted suite', async () => {
  const { cwd, json } = await setUp(
    replying({ ...cleanSolve, reference: cpp(bruteForce({ finish: 'best++;' }), 'reference') }),
  );
  const made = await json('tests', 'problem.json', '-o', 'best');
  expect(made).toMatchObject({ exitCode: 1, json: { certified: 0, path: null } });
  expect(existsSync(join(cwd, 'best'))).toBe(false);
});

test.each([
  [['-o', '.'], /not empty/],
  [['-o', 'right.cpp'], /is a file/],
  [['-o', 'new', '--no-model'], /--reference/],
])('%j is refused before anything is spent', async (flags, message) => {
  const { options, endpoint } = await setUp(replying(cleanSolve), bestStretch, programs);
  const { exitCode, stderr } = await solvita(['tests', 'problem.json', ...flags], options);
  expect([exitCode, endpoint.requests.length]).toEqual([2, 0]);
  expect(stderr).toMatch(message);
});
