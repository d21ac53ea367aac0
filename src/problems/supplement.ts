import { InputSpec } from './input-spec.ts';
import type { Problem } from './problem.ts';
import { readProblem } from './read.ts';
import { at, parseFields } from './reading.ts';
import { readSource } from './source.ts';

/** Parts of a problem that the user keeps in files of their own. */
export type Supplement = Partial<Problem>;

async function readSpec(path: string): Promise<InputSpec> {
  const { readYaml } = await import('./files/yaml.ts');
  const content = readYaml(path) as { inputSpec?: unknown } | null | undefined;
  // A spec that was copied out of a problem file keeps its key.
  return at(path, () => parseFields(InputSpec, content?.inputSpec ?? content, 'inputSpec'));
}

export async function readSupplement(
  paths: Partial<Record<'checker' | 'interactor' | 'spec' | 'validator' | 'companion', string>>,
): Promise<Supplement> {
  const supplement: Supplement = paths.companion === undefined ? {} : await readProblem(paths.companion);
  if (paths.checker !== undefined) supplement.checker = readSource(paths.checker);
  if (paths.interactor !== undefined) supplement.interactor = readSource(paths.interactor);
  if (paths.spec !== undefined) supplement.inputSpec = await readSpec(paths.spec);
  if (paths.validator !== undefined) supplement.validator = readSource(paths.validator);
  return supplement;
}

/** Limits are not among these: they are given to the reader, which then need not find any. */
const replaced = ['title', 'checker', 'interactor', 'interactive', 'inputSpec', 'validator'] as const;

export function supplemented(problem: Problem, supplement: Supplement): Problem {
  for (const field of replaced)
    if (supplement[field] !== undefined) problem = { ...problem, [field]: supplement[field] };
  return supplement.samples?.length ? { ...problem, samples: supplement.samples } : problem;
}
