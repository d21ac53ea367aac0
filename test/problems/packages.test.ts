import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { readProblem } from '../../src/problems/read.ts';
import { tempFolder } from '../support/folders.ts';
import { type Files, pair, readAll, readOne, savedForms, under } from './support.ts';

const icpc = {
  'problem.yaml': 'limits:\n  time_limit: 1.5\n  memory: 512\nkeywords: math\n',
  'problem_statement/problem.sv.tex': 'Dubbla.\n',
  'problem_statement/problem.en.tex': '\\problemname{Twice}\nDouble it.\n',
  'data/sample/1.in': '1\n',
  'data/sample/1.ans': '2\n',
  'data/secret/big/1.in': '20\n',
  'data/secret/big/1.ans': '40\n',
  'submissions/accepted/a.py': 'print(2 * int(input()))\n',
  'submissions/time_limit_exceeded/slow.cc': 'int main() { for (;;); }\n',
};

const problemXml = (assets: string) => `<?xml version="1.0" encoding="utf-8"?>
<problem short-name="twice">
  <names><name language="russian" value="Дважды"/><name language="english" value="Twice"/></names>
  <statements><statement language="english" path="statements/english/problem.tex"/></statements>
  <judging input-file=""><testset name="tests">
    <time-limit>1500</time-limit><memory-limit>536870912</memory-limit>
    <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
    <tests><test sample="true"/><test/><test/></tests>
  </testset></judging>
  <assets>${assets}</assets>
  <tags><tag value="math"/></tags>
</problem>
`;

const polygon = {
  'problem.xml': problemXml('<checker name="std::rcmp6.cpp"/>'),
  'statements/english/problem-properties.json': '{"legend": "Double it.", "input": null}\n',
  'tests/01': '1\n',
  'tests/01.a': '2\n',
  'tests/02': '20\n',
  'tests/02.a': '40\n',
};

const read = (files: Files) => readOne(under('twice', files), 'twice');
const zipped = (files: Files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])));

describe.each([
  ['ICPC', icpc],
  ['Polygon', polygon],
])('%s', (_, files) => {
  test('as a folder', async () => {
    const { problem } = await read(files);
    expect(problem).toMatchObject({ id: 'twice', title: 'Twice', statement: 'Double it.', tags: ['math'] });
    expect(problem).toMatchObject({ timeLimitMs: 1500, memoryLimitMb: 512 });
    expect(problem).toMatchObject({ samples: [pair('1\n', '2\n')], tests: [pair('20\n', '40\n')] });
  });

  test('as a zip, with or without a top folder', async () => {
    const { problem } = await read(files);
    for (const content of [files, { ...under('twice', files), '__MACOSX/twice/._problem.yaml': '\0' }])
      expect((await readOne({ 'twice.zip': zipped(content) })).problem).toEqual(problem);
  });

  test.each(Object.entries(savedForms))('saved with %s', async (_form, save) => {
    const saved = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, save(text)]));
    const [{ problem }, { problem: clean }] = [await read(saved), await read(files)];
    expect({ ...problem, submissions: problem.submissions?.length }).toEqual({
      ...clean,
      submissions: clean.submissions?.length,
    });
  });
});

describe('ICPC judging', () => {
  const withSettings = (yaml: string, more: Files = {}) => read({ ...icpc, 'problem.yaml': yaml, ...more });

  test('submissions have the verdict of their folder', async () => {
    expect((await read(icpc)).problem.submissions!.map(({ verdict }) => verdict)).toEqual(['AC', 'TLE']);
  });

  test.each([
    ['', { ignoreCase: 'all', absoluteTolerance: 0, relativeTolerance: 0 }],
    ['float_tolerance 1e-4', { ignoreCase: 'all', absoluteTolerance: 1e-4, relativeTolerance: 1e-4 }],
    [
      'case_sensitive space_change_sensitive float_relative_tolerance 0.5',
      { ignoreCase: 'none', exactSpaces: true, absoluteTolerance: 0, relativeTolerance: 0.5 },
    ],
  ])('the flags "%s"', async (flags, rules) => {
    expect((await withSettings(`validator_flags: ${flags}`)).problem.tokenRules).toEqual(rules);
  });

  test("a group inherits its parent's flags", async () => {
    const { problem } = await withSettings('', { 'data/testdata.yaml': 'output_validator_flags: case_sensitive' });
    expect(problem.tokenRules!.ignoreCase).toBe('none');
  });

  test('a validator comes with its headers and flags', async () => {
    const validator = { 'v.cc': '#include "v.h"\nint main() {}', 'v.h': '// shared' };
    const settings = 'validation: custom\nvalidator_flags: easy';
    const { checker } = (await withSettings(settings, under('output_validators/v', validator))).problem;
    expect(checker).toMatchObject({ protocol: 'icpc', args: ['easy'], files: { 'v.h': '// shared' } });
  });

  test('an interactive package has an interactor', async () => {
    const { problem } = await withSettings('type: interactive', { 'output_validator/main.py': 'exit(42)' });
    expect(problem).toMatchObject({ interactive: true, interactor: { language: 'python3', protocol: 'icpc' } });
  });

  test('a missing validator is called out', async () => {
    expect((await withSettings('validation: custom')).problem.needsChecker).toBe(true);
  });

  test("DOMjudge's time limit", async () => {
    expect((await withSettings('', { 'domjudge-problem.ini': "timelimit='3'" })).problem.timeLimitMs).toBe(3000);
  });

  test.each([
    ['validator_flags: float_tolerance', {}, 'needs a number'],
    ['validator_flags: sloppy', {}, 'sloppy is unknown'],
    ['type: multi-pass', {}, 'cannot be judged'],
    ['limits: {memory: lots}', {}, 'problem.yaml: field limits.memory'],
    ['', { 'data/secret/9.in': '9' }, 'data/secret/9.in has no answer'],
  ])('%j with %j is refused', async (yaml, more, message) => {
    await expect(withSettings(yaml, more)).rejects.toThrow(message);
  });
});

describe('Polygon judging', () => {
  const source = (role: string) => `<${role}><source path="files/jury.cpp" type="cpp.g++20"/></${role}>`;
  const jury = { 'files/jury.cpp': '#include "testlib.h"', 'files/testlib.h': '// header' };

  test('a standard checker becomes a rule, and absent tests are counted', async () => {
    const { problem, notes } = await read(polygon);
    expect(problem.tokenRules).toEqual({ absoluteTolerance: 1e-6, relativeTolerance: 1e-6 });
    expect(notes).toEqual([expect.stringContaining('1 of the 3 tests lack')]);
  });

  test('a checker comes with its header, or is called out', async () => {
    const files = { ...polygon, 'problem.xml': problemXml(source('checker')) };
    const { checker } = (await read({ ...files, ...jury })).problem;
    expect(checker).toMatchObject({ language: 'cpp20', protocol: 'testlib', files: { 'testlib.h': '// header' } });
    expect((await read(files)).problem.needsChecker).toBe(true);
  });

  test("an interactor's secret is never a sample", async () => {
    const { problem } = await read({ ...polygon, ...jury, 'problem.xml': problemXml(source('interactor')) });
    expect([problem.samples.length, problem.tests.length, problem.interactor?.protocol]).toEqual([0, 2, 'testlib']);
  });
});

describe('a package stays in its folder', () => {
  test('through links', async () => {
    const folder = tempFolder({ ...under('p', icpc), 'p/data/secret/2.ans': '', 'diary.txt': 'private' });
    symlinkSync(join(folder, 'diary.txt'), join(folder, 'p/data/secret/2.in'));
    await expect(readProblem(join(folder, 'p'))).rejects.toThrow("leads out of the problem's folder");
  });

  test('through names and links in a zip', async () => {
    await expect(readOne({ 'a.zip': zipped({ '../a.md': 'Go.' }) })).rejects.toThrow('a bad zip archive');
    const link = zipSync({ 'a.md': [Buffer.from('..'), { os: 3, attrs: 0o120777 << 16 }] });
    await expect(readOne({ 'a.zip': link })).rejects.toThrow("leads out of the problem's folder");
  });
});

test('a zip of packages is a set, and a bad one is named inside it', async () => {
  const contest = { ...under('a', icpc), ...under('b', { ...polygon, 'problem.xml': '<html/>' }) };
  const { problems, bad } = await readAll({ 'round.zip': zipped(contest) });
  expect(problems.map(({ id }) => id)).toEqual(['a']);
  expect(bad).toEqual([expect.stringMatching(/^round.zip\/b: problem.xml has no <problem>/)]);
});
