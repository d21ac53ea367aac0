import { accessSync, constants } from 'node:fs';
import { UsageError } from '../errors.ts';
import { checkStatement } from './files/limits.ts';
import { testText, unixLines } from './files/text.ts';
import { findProblems } from './find.ts';
import type { Data, Problem } from './problem.ts';
import { at, type Draft, located, type ReadOptions } from './reading.ts';
import { readCanonical } from './records/canonical.ts';
import { coarseTagOf } from './tag-names.ts';

export type { ReadOptions };

/** A problem, with where it was found and in which format. */
export interface Entry {
  problem: Problem;
  where: string;
  format: string;
}

const cleaned = (data: Data): Data => (typeof data === 'string' ? testText(data) : data);

function coarse(names: string[], note: (text: string) => void): string[] {
  const tags = new Set<string>();
  for (const name of names) {
    const tag = coarseTagOf(name);
    if (tag !== undefined) tags.add(tag);
    else if (name !== '') note(`the tag "${name}" names no technique of the vocabulary, and is left out`);
  }
  return [...tags];
}

/** The one form that every format ends in, with its fields in one order and none undefined. */
function complete(draft: Draft, name: string, options: ReadOptions, note: (text: string) => void): Problem {
  if (draft.statement.trim() === '' && !draft.title && !draft.samples?.length && !draft.tests?.length) {
    throw new UsageError('the statement is empty');
  }
  checkStatement(draft.statement);
  // Every field is required here, so that a new one cannot be dropped unseen.
  const all: Problem & Record<keyof Problem, unknown> = {
    id: draft.id || name,
    title: draft.title || undefined,
    statement: unixLines(draft.statement),
    timeLimitMs: options.timeLimitMs ?? draft.timeLimitMs,
    memoryLimitMb: options.memoryLimitMb ?? draft.memoryLimitMb,
    samples: (draft.samples ?? []).map(({ input, output }) => ({ input: testText(input), output: testText(output) })),
    tests: (draft.tests ?? []).map((test) => ({ ...test, input: cleaned(test.input), output: cleaned(test.output) })),
    tokenRules: draft.tokenRules,
    checker: draft.checker,
    needsChecker: draft.needsChecker || undefined,
    interactor: draft.interactor,
    interactive: draft.interactive || undefined,
    inputSpec: draft.inputSpec,
    validator: draft.validator,
    tags: coarse(draft.tags ?? [], note),
    rating: draft.rating,
    difficulty: draft.difficulty,
    editorial: draft.editorial || undefined,
    submissions: draft.submissions?.length ? draft.submissions : undefined,
  };
  const given: Record<string, unknown> = {};
  for (const field in all) if (all[field as keyof Problem] !== undefined) given[field] = all[field as keyof Problem];
  return given as unknown as Problem;
}

/** The problems of several paths as one set, streamed. Ids are unique in it: a second `a` becomes `a~2`. */
export async function* readEntries(paths: string[], options: ReadOptions = {}): AsyncIterable<Entry> {
  const noted = new Set<string>();
  const uses = new Map<string, number>();
  // A mistyped path is no bad record to be skipped, and should not wait for the paths before it.
  for (const path of paths) if (path !== '-') at(path, () => accessSync(path, constants.R_OK));
  for (const path of paths) {
    let isEmpty = true;
    for await (const { where, folder, name, read } of findProblems(path)) {
      isEmpty = false;
      const notes: string[] = [];
      const note = (text: string): void => void notes.push(text);
      let entry: Entry;
      try {
        const draft = await read({ folder, options, note });
        entry = { problem: complete(draft, name, options, note), where, format: draft.format };
      } catch (cause) {
        const error = located(where, cause);
        if (!(error instanceof UsageError) || !options.onBad) throw error;
        options.onBad(error);
        continue;
      }
      const { problem } = entry;
      for (const id = problem.id; uses.has(problem.id); problem.id = `${id}~${uses.get(id)}`) {
        uses.set(id, uses.get(id)! + 1);
        note('an id that is already taken gets a suffix, such as ~2');
      }
      uses.set(problem.id, 1);
      if (options.id !== undefined && options.id !== problem.id) continue;
      for (const text of notes) if (noted.size < noted.add(text).size) options.onNote?.(`${where}: ${text}`);
      yield entry;
      if (options.id !== undefined) return;
    }
    if (isEmpty) throw new UsageError(`${path === '-' ? 'stdin' : path}: holds no problem`);
  }
  if (options.id === undefined) return;
  const some = [...uses.keys()].slice(0, 5).join(', ');
  throw new UsageError(`${paths.join(', ')}: no problem has the id ${options.id}${some && `; the first are ${some}`}`);
}

/** A canonical problem that is given as an object. Its paths are relative to the working folder. */
export async function problemOf(record: object): Promise<Problem> {
  const reading = { folder: '.', options: {}, note: (): void => {} };
  return complete(await readCanonical({ ...record }, reading), 'problem', reading.options, reading.note);
}

/** A set's problems, one at a time. A single problem is a set of one. */
export async function* readSet(path: string, options: ReadOptions = {}): AsyncIterable<Problem> {
  for await (const { problem } of readEntries([path], options)) yield problem;
}

/** The one problem at a path (`-` is stdin), or the one of a set that `options.id` names. */
export async function readProblem(path: string, options: Omit<ReadOptions, 'onBad'> = {}): Promise<Problem> {
  const problems: Problem[] = [];
  let firstBad: UsageError | undefined;
  // A bad record matters to someone who wants another only if it may have been that one.
  const onBad = options.id === undefined ? undefined : (error: UsageError): void => void (firstBad ??= error);
  try {
    for await (const problem of readSet(path, { ...options, onBad })) if (problems.push(problem) > 1) break;
  } catch (error) {
    if (firstBad && error instanceof UsageError) throw new UsageError(`${firstBad.message}\n${error.message}`);
    throw error;
  }
  if (problems.length === 1) return problems[0]!;
  const ids = problems.map(({ id }) => id).join(', ');
  throw new UsageError(`${path} holds several problems (${ids}, …); pick one with --id`);
}
