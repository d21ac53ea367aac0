import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import { UsageError } from '../../errors.ts';
import { maxBytes } from '../files/limits.ts';
import { filesUnder, inside, isFile, isFolder, namesIn } from '../files/paths.ts';
import { testFile, textOf } from '../files/test-file.ts';
import { readText } from '../files/text.ts';
import { readYaml } from '../files/yaml.ts';
import type { JuryProgram, Problem, Submission, Test, Verdict } from '../problem.ts';
import { at, type Draft, parseFields, type Reading } from '../reading.ts';
import { optional } from '../records/fields.ts';
import { latexText, latexTitle } from '../statement/latex.ts';
import { millisecondsOf } from '../units.ts';
import { programAt } from './programs.ts';
import { rulesOfFlags } from './validator-flags.ts';

const Words = optional(
  z.union([z.string().transform((text): string[] => text.match(/\S+/g) ?? []), z.array(z.coerce.string())]),
);

const Settings = z.object({
  name: optional(z.union([z.string(), z.record(z.string(), z.string())])),
  type: Words,
  validation: Words,
  validator_flags: Words,
  keywords: Words,
  limits: optional(z.object({ time_limit: optional(z.number().positive()), memory: optional(z.number().positive()) })),
});
type Settings = z.infer<typeof Settings>;

const GroupSettings = z.object({ output_validator_flags: Words, output_validator_args: Words });

function settingsAt<T>(schema: z.ZodType<T>, root: string, name: string): T {
  const path = join(root, name);
  const settings = isFile(path) && inside(root, name) ? readYaml(path) : undefined;
  return at(path, () => parseFields(schema, settings ?? {}));
}

async function testsOf({ folder, note }: Reading, group: string): Promise<Test[]> {
  const tests: Test[] = [];
  for (const file of filesUnder(folder, `data/${group}`)) {
    if (!file.endsWith('.in') || file.includes('.files/')) continue;
    const name = `${group}/${file.slice(0, -3)}`;
    const [input, answer] = [`data/${name}.in`, `data/${name}.ans`];
    if (!isFile(join(folder, answer))) throw new UsageError(`${input} has no answer ${answer}`);
    if (isFolder(join(folder, `data/${name}.files`))) note("a test's extra files are not given to programs");
    tests.push({ name, input: await testFile(inside(folder, input)), output: await testFile(inside(folder, answer)) });
  }
  return tests;
}

/** A group inherits the flags of the nearest group above it that has any. */
function groupFlags(root: string, group: string): string[] {
  for (const file of ['test_group.yaml', 'testdata.yaml']) {
    const settings = settingsAt(GroupSettings, root, join(group, file));
    const flags = settings.output_validator_args ?? settings.output_validator_flags;
    if (flags) return flags;
  }
  return group === 'data' ? [] : groupFlags(root, dirname(group));
}

function flagsOf({ folder, note }: Reading, settings: Settings, tests: Test[]): string[] {
  const groups = new Set(tests.map(({ name }) => dirname(`data/${name}`)));
  const flags = [...groups].map((group) => groupFlags(folder, group));
  if (new Set(flags.map(String)).size > 1) note("test groups differ in validator flags; the last group's apply to all");
  return [...(settings.validator_flags ?? []), ...(flags.at(-1) ?? [])];
}

function judgingOf(reading: Reading, settings: Settings, flags: string[]): Partial<Problem> {
  const { folder, note } = reading;
  const kinds = [...(settings.type ?? []), ...(settings.validation ?? [])];
  const unsupported = kinds.find((kind) => kind === 'multi-pass' || kind === 'submit-answer');
  if (unsupported) throw new UsageError(`problems of the type ${unsupported} cannot be judged`);
  if (kinds.includes('scoring')) note('scores are not computed: a program must pass every test');
  const interactive = kinds.includes('interactive');
  const isCustom = interactive || kinds.includes('custom') || isFolder(join(folder, 'output_validator'));
  if (!isCustom) return { tokenRules: rulesOfFlags(flags) };
  const role = interactive ? 'interactor' : 'checker';
  const legacy = namesIn(join(folder, 'output_validators')).map((name) => `output_validators/${name}`);
  const [source, ...more] = ['output_validator', ...legacy]
    .filter((name) => existsSync(join(folder, name)))
    .flatMap((name): JuryProgram[] => {
      const program = programAt(folder, name);
      // A `run` script may stand between ICPC's protocol and the program's own, so then the source decides.
      const hasScript =
        isFolder(join(folder, name)) && filesUnder(folder, name).some((file) => basename(file) === 'run');
      return program ? [{ ...program, ...(!hasScript && { protocol: 'icpc' }) }] : [];
    });
  if (more.length > 0) note('of several output validators, only the first is used');
  if (source) return { interactive, [role]: { ...source, ...(flags.length > 0 && { args: flags }) } };
  note(`the package needs an output validator, and holds none in C, C++ or Python 3; give one with --${role}`);
  return { interactive, needsChecker: !interactive };
}

const verdicts: Record<string, Verdict> = {
  accepted: 'AC',
  wrong_answer: 'WA',
  time_limit_exceeded: 'TLE',
  run_time_error: 'RE',
  memory_limit_exceeded: 'MLE',
  output_limit_exceeded: 'OLE',
};

function submissionsOf({ folder, note }: Reading): Submission[] {
  return Object.entries(verdicts).flatMap(([group, verdict]) =>
    namesIn(join(folder, 'submissions', group)).flatMap((file) => {
      const source = programAt(folder, join('submissions', group, file));
      if (!source) note('submissions that are not in C, C++ or Python 3 are left out');
      return source ? [{ name: `${group}/${file}`, source, verdict }] : [];
    }),
  );
}

/** The text of `problem.en.tex` or `solution.md`, say: English if there is a choice. */
function documentOf(root: string, stem: string, folders: string[]): { text: string; title?: string } | undefined {
  const names = folders.flatMap((folder) => namesIn(join(root, folder)).map((name) => `${folder}/${name}`));
  const inLanguage = (language: string): string | undefined =>
    names.find((name) => new RegExp(String.raw`/${stem}${language}\.(tex|md)$`).test(name));
  const name = inLanguage(String.raw`(\.en)?`) ?? inLanguage(String.raw`\.[\w-]+`);
  if (name === undefined) return undefined;
  const text = readText(inside(root, name), maxBytes.statement);
  return name.endsWith('.tex') ? { text: latexText(text), title: latexTitle(text) } : { text: text.trim() };
}

/** The legacy format has no field for the time limit, so contest systems keep it in files of their own. */
function timeLimitOf(root: string, settings: Settings): number | undefined {
  const text = (name: string): string => (isFile(join(root, name)) ? readText(inside(root, name), maxBytes.yaml) : '');
  const written =
    text('.timelimit').trim() || /^\s?timelimit *= *['"]?([\d.]+)/m.exec(text('domjudge-problem.ini'))?.[1];
  const seconds = settings.limits?.time_limit ?? (written === undefined ? undefined : Number(written));
  if (seconds !== undefined && !(seconds > 0))
    throw new UsageError(`the time limit "${written}" is no number of seconds`);
  return seconds && millisecondsOf(seconds, 's');
}

/** A package in the ICPC/Kattis format: legacy, or 2023-07 and later. */
export async function readIcpcPackage(reading: Reading): Promise<Draft> {
  const { folder } = reading;
  const settings = settingsAt(Settings, folder, 'problem.yaml');
  const [samples, tests] = [await testsOf(reading, 'sample'), await testsOf(reading, 'secret')];
  const statement = documentOf(folder, 'problem', ['statement', 'problem_statement']);
  const { name } = settings;
  return {
    format: 'ICPC package',
    title: (typeof name === 'object' ? (name.en ?? Object.values(name)[0]) : name) ?? statement?.title,
    statement: statement?.text ?? '',
    timeLimitMs: timeLimitOf(folder, settings),
    memoryLimitMb: settings.limits?.memory,
    samples: samples.map(({ input, output }) => ({ input: textOf(input), output: textOf(output) })),
    tests,
    ...judgingOf(reading, settings, flagsOf(reading, settings, [...samples, ...tests])),
    tags: settings.keywords,
    editorial: documentOf(folder, 'solution', ['solution', 'problem_statement'])?.text,
    submissions: submissionsOf(reading),
  };
}
