import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { stringify } from 'yaml';
import type { Ground } from '../../actors/testing/ground.ts';
import { loadSource } from '../../actors/testing/stored-tests.ts';
import { problemOn } from '../../actors/testing/test-bed.ts';
import type { FileBlobs } from '../../events/blobs.ts';
import type { Code } from '../../events/schemas/programs.ts';
import { tidyInput } from '../../inputs/validate.ts';
import { tokenRulesOf } from '../../judge/statement.ts';
import { defaultTolerance } from '../../judge/tokens.ts';
import { extensions } from '../../problems/extensions.ts';
import { limitsOf, type PublicProblem, type Verdict } from '../../problems/problem.ts';
import { type Contents, fileStemOf } from './contents.ts';
import { type Files, inputValidator, outputValidator, sourceFiles, specValidator } from './validators.ts';

/** The format has no folder for the other verdicts, and counts too much memory as a crash. */
const folders: Partial<Record<Verdict, string>> = {
  AC: 'accepted',
  WA: 'wrong_answer',
  TLE: 'time_limit_exceeded',
  RE: 'run_time_error',
  MLE: 'run_time_error',
};

function settingsOf(problem: PublicProblem): string {
  const { timeMs, memoryMb } = limitsOf(problem);
  const digest = createHash('sha256').update(problem.statement).digest('hex');
  return stringify({
    problem_format_version: '2023-07-draft',
    // Tools paste the name into LaTeX as it stands.
    name: (problem.title ?? problem.id).replaceAll(/[\s\\{}$&#^_%~]+/g, ' ').trim() || 'Problem',
    uuid: digest.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5'),
    limits: {
      time_limit: timeMs / 1000,
      memory: Math.ceil(memoryMb),
      // Programs were judged at the limit itself, with no margin on either side.
      time_multipliers: { ac_to_time_limit: 1, time_limit_to_tle: 1 },
    },
  });
}

/** Code and mathematics stay as they are. In the prose, nothing may pass for a LaTeX command, a tag or a picture. */
function markdownOf(statement: string): string {
  const parts = statement.replaceAll('$$$', '$').split(/(^```[^]*?^```|`[^`\n]+`|\$\$[^$]+\$\$|\$[^\s$][^$\n]*\$)/m);
  const prose = (text: string): string => text.replaceAll(/\\(?=[a-zA-Z])|<|!(?=\[)/g, '\\$&');
  return `${parts.map((part, index) => (index % 2 === 0 ? prose(part) : part)).join('')}\n`;
}

/** ICPC's default comparison is blind to case, and applies a tolerance to integers too, so flags depend on the answers. */
function flagsOf(problem: PublicProblem, answers: string[]): string[] {
  if (problem.checker) return problem.checker.args ?? [];
  const { absoluteTolerance, relativeTolerance, ignoreCase = 'yes-no', exactSpaces } = tokenRulesOf(problem);
  const some = (pattern: RegExp): boolean => answers.some((answer) => pattern.test(answer));
  const fallback = absoluteTolerance === undefined && relativeTolerance === undefined ? defaultTolerance : 0;
  const tolerances = { absolute: absoluteTolerance ?? fallback, relative: relativeTolerance ?? fallback };
  return [
    ...(ignoreCase === 'none' || (ignoreCase === 'yes-no' && !some(/\b(?:yes|no)\b/i)) ? ['case_sensitive'] : []),
    ...(exactSpaces ? ['space_change_sensitive'] : []),
    ...Object.entries(tolerances)
      .filter(([, value]) => value > 0 && some(/\d\.\d/))
      .map(([kind, value]) => `float_${kind}_tolerance ${value}`),
  ];
}

/** Writes an ICPC problem package, in the format 2023-07, into a folder that is empty or absent. */
export async function writePackage(
  folder: string,
  ground: Ground,
  contents: Contents,
  blobs: FileBlobs,
): Promise<void> {
  const write = (under: string, files: Files): void => {
    for (const [name, text] of Object.entries(files)) {
      const path = join(folder, under, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text, { mode: ['build', 'run'].includes(basename(name)) ? 0o777 : 0o666 });
    }
  };
  const submit = async (verdict: Verdict, stem: string, code: Code): Promise<void> => {
    const group = folders[verdict];
    const source = await loadSource(code, blobs);
    if (group && source.files) write(`submissions/${group}/${stem}`, sourceFiles(source));
    else if (group) write(`submissions/${group}`, { [`${stem}.${extensions[source.language]}`]: source.text });
  };

  const problem = await problemOn(ground, blobs);
  write('', { 'problem.yaml': settingsOf(problem), 'statement/problem.en.md': markdownOf(problem.statement) });
  const answers = contents.tests.map(({ name, test }) => {
    const input = blobs.read(test.input);
    const answer = blobs
      .read(test.answer.text)
      .replaceAll('\r\n', '\n')
      .replace(/(?<=[^\n])$/, '\n');
    write('data', { [`${name}.in`]: test.kind === 'sample' ? tidyInput(input) : input, [`${name}.ans`]: answer });
    return answer;
  });
  const flags = flagsOf(problem, answers);
  if (flags.length > 0) write('data', { 'testdata.yaml': stringify({ output_validator_flags: flags.join(' ') }) });

  const { spec, validator } = ground;
  if (spec) write('input_validators/spec', specValidator(blobs.read(spec)));
  if (validator) write('input_validators/statement', inputValidator(await loadSource(validator, blobs)));
  if (problem.validator) write('input_validators/given', inputValidator(problem.validator));
  // problemtools takes each entry of this folder for a program.
  if (problem.checker) write('output_validator/checker', outputValidator(problem.checker));

  if (contents.solution) await submit('AC', 'solution', contents.solution);
  for (const [index, program] of contents.programs.entries()) {
    if (program.verdict !== 'AC' || !program.unpackagedFailure)
      await submit(program.verdict, fileStemOf(program, index), program.code);
  }
}
