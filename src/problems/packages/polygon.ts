import { dirname, join } from 'node:path';
import * as z from 'zod';
import { UsageError } from '../../errors.ts';
import { readJson } from '../files/json.ts';
import { maxBytes } from '../files/limits.ts';
import { type Element, parseMarkup, select, textIn } from '../files/markup.ts';
import { inside, isFile, isFolder } from '../files/paths.ts';
import { testFile, textOf } from '../files/test-file.ts';
import { readText } from '../files/text.ts';
import type { JuryProgram, Problem, Sample, Source, Submission, Test, TokenRules, Verdict } from '../problem.ts';
import { at, type Draft, parseFields, type Reading } from '../reading.ts';
import { optional, Pair } from '../records/fields.ts';
import { languageOf, readSource } from '../source.ts';
import { latexText } from '../statement/latex.ts';
import { withSections } from '../statement/statement.ts';
import { megabytesOfBytes } from '../units.ts';

const Prose = optional(z.string());
const Properties = z.object({
  legend: Prose,
  input: Prose,
  output: Prose,
  interaction: Prose,
  scoring: Prose,
  notes: Prose,
  tutorial: Prose,
  sampleTests: optional(z.array(Pair.partial())),
});

const inEnglish = (elements: Element[]): Element | undefined =>
  elements.find(({ attributes }) => attributes.language === 'english') ?? elements[0];

/** Packages list files that their kind of export leaves out. */
function present(root: string, name: string | undefined): string | undefined {
  return name !== undefined && isFile(join(root, name)) ? inside(root, name) : undefined;
}

function statementOf(root: string, problem: Element): { statement: string; editorial?: string; samples: Sample[] } {
  const statements = select(problem, 'statements/statement').filter(({ attributes }) =>
    attributes.path?.endsWith('.tex'),
  );
  const path = inEnglish(statements)?.attributes.path ?? 'statements/english/problem.tex';
  const json = present(root, join(dirname(path), 'problem-properties.json'));
  if (json === undefined) {
    const tex = present(root, path);
    return { statement: tex ? latexText(readText(tex, maxBytes.statement)) : '', samples: [] };
  }
  const {
    legend,
    input,
    output,
    interaction,
    scoring,
    notes,
    tutorial,
    sampleTests = [],
  } = at(json, () => parseFields(Properties, readJson(json)));
  return {
    statement: withSections(legend, {
      Input: input,
      Output: output,
      Interaction: interaction,
      Scoring: scoring,
      Note: notes,
    }),
    editorial: tutorial,
    samples: sampleTests.flatMap((sample) => Pair.safeParse(sample).data ?? []),
  };
}

async function testsOf(
  { folder, note }: Reading,
  testset: Element | undefined,
): Promise<{ samples: Test[]; tests: Test[] }> {
  const nameOf = (pattern: string, number: number): string =>
    textIn(select(testset, pattern)[0])
      .trim()
      .replace(/%0?(\d?)d/, (_, width: string) => String(number).padStart(Number(width), '0'));
  const listed = select(testset, 'tests/test');
  const found = { samples: [] as Test[], tests: [] as Test[] };
  for (const [index, { attributes }] of listed.entries()) {
    const name = nameOf('input-path-pattern', index + 1);
    const [input, output] = [present(folder, name), present(folder, nameOf('answer-path-pattern', index + 1))];
    if (!input || !output) continue;
    found[attributes.sample === 'true' ? 'samples' : 'tests'].push({
      name,
      input: await testFile(input),
      output: await testFile(output),
    });
  }
  const missing = listed.length - found.samples.length - found.tests.length;
  if (missing > 0)
    note(`${missing} of the ${listed.length} tests lack their input or answer file; a full package has them all`);
  return found;
}

function sourceOf(root: string, owner: Element | undefined): Source | undefined {
  const { path: name, type = '' } = select(owner, 'source')[0]?.attributes ?? {};
  const path = present(root, name) ?? present(root, select(owner, 'copy')[0]?.attributes.path);
  const language = path === undefined || /^python\.(pypy)?2/.test(type) ? undefined : languageOf(path);
  if (!path || !language) return undefined;
  return readSource(path, {
    language: language === 'cpp17' && /\+\+2\d/.test(type) ? 'cpp20' : language,
    includeFolders: isFolder(join(root, 'files')) ? [inside(root, 'files')] : [],
  });
}

const within = (tolerance: number): TokenRules => ({ absoluteTolerance: tolerance, relativeTolerance: tolerance });
const exact: TokenRules = { ...within(0), ignoreCase: 'none' };

/** Standard checkers that only compare tokens, so that nothing needs compiling. */
const tokenCheckers = new Map<string, TokenRules>([
  ...['wcmp', 'ncmp', 'icmp', 'hcmp'].map((name): [string, TokenRules] => [name, exact]),
  ['yesno', { ignoreCase: 'yes-no' }],
  ['nyesno', { ignoreCase: 'yes-no' }],
  ['rcmp4', within(1e-4)],
  ['rcmp6', within(1e-6)],
  ['rcmp9', within(1e-9)],
]);

function judgingOf({ folder, note }: Reading, problem: Element): Partial<Problem> {
  const [checker, interactor] = [select(problem, 'assets/checker')[0], select(problem, 'assets/interactor')[0]];
  const jury = (owner: Element | undefined): JuryProgram | undefined => {
    const source = sourceOf(folder, owner);
    return source && { ...source, protocol: 'testlib' };
  };
  if (interactor) return { interactive: true, interactor: jury(interactor), checker: jury(checker) };
  const standard = /^std::(\w+)\.cpp$/.exec(checker?.attributes.name ?? '')?.[1] ?? '';
  if (!checker || tokenCheckers.has(standard)) return { tokenRules: tokenCheckers.get(standard) };
  const program = jury(checker);
  if (program) return { checker: program };
  if (standard === 'lcmp' || standard === 'fcmp') {
    note(`the source of the checker ${standard} is absent, so tokens are compared and line breaks are not`);
    return { tokenRules: exact };
  }
  note('the package needs a checker, and holds none in C, C++ or Python 3; give one with --checker');
  return { needsChecker: true };
}

const verdicts = new Map<string | undefined, Verdict>([
  ['main', 'AC'],
  ['accepted', 'AC'],
  ['wrong-answer', 'WA'],
  ['presentation-error', 'WA'],
  ['time-limit-exceeded', 'TLE'],
  ['memory-limit-exceeded', 'MLE'],
]);

function submissionsOf(root: string, problem: Element): Submission[] {
  return select(problem, 'assets/solutions/solution').flatMap((solution) => {
    const verdict = verdicts.get(solution.attributes.tag);
    const source = verdict && sourceOf(root, solution);
    return source ? [{ name: select(solution, 'source')[0]?.attributes.path, source, verdict }] : [];
  });
}

export async function readPolygonPackage(reading: Reading): Promise<Draft> {
  const { folder, note } = reading;
  const [problem] = select(parseMarkup(readText(inside(folder, 'problem.xml'), maxBytes.page), 'xml'), 'problem');
  const testsets = select(problem, 'judging/testset');
  const testset = testsets.find(({ attributes }) => attributes.name === 'tests') ?? testsets[0];
  if (!problem || !testset) throw new UsageError('problem.xml has no <problem> with a <testset>, as Polygon writes it');
  if (!/^(stdin)?$/.test(select(problem, 'judging')[0]?.attributes['input-file'] ?? '')) {
    note('the problem reads a file; programs are judged on stdin and stdout');
  }
  const limit = (name: string): number =>
    at('problem.xml', () => parseFields(z.coerce.number().positive(), textIn(select(testset, name)[0]), name));
  const { samples: shown, ...texts } = statementOf(folder, problem);
  const { samples, tests } = await testsOf(reading, testset);
  const judging = judgingOf(reading, problem);
  // An interactive problem's test files are the interactor's secret, even those of samples.
  const files = judging.interactive
    ? []
    : samples.map(({ input, output }) => ({ input: textOf(input), output: textOf(output) }));
  return {
    format: 'Polygon package',
    id: problem.attributes['short-name'],
    title: inEnglish(select(problem, 'names/name'))?.attributes.value,
    ...texts,
    timeLimitMs: limit('time-limit'),
    memoryLimitMb: megabytesOfBytes(limit('memory-limit')),
    samples: files.length > 0 || judging.interactive ? files : shown,
    tests: judging.interactive ? [...samples, ...tests] : tests,
    ...judging,
    tags: select(problem, 'tags/tag').flatMap(({ attributes }) => attributes.value ?? []),
    submissions: submissionsOf(folder, problem),
  };
}
