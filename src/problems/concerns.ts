import { UsageError } from '../errors.ts';
import { defaultLimits, type PublicProblem } from './problem.ts';

export interface Concern {
  kind: 'no-statement' | 'picture' | 'interactive' | 'no-checker' | 'default-limit' | 'no-samples';
  text: string;
}

const picture = /<image>|<img\b|!\[[^\]\n]{0,200}\]\(|\\includegraphics|\[image\]/gi;
const interaction =
  /\b(this|the) (problem|task) is (an )?interactive|\bis an interactive (problem|task)|^\W{0,8}interaction( protocol)?\W{0,8}$|\bfflush ?\(stdout\)/im;

/** What a user should know about a problem before paying for a run. */
export function concernsOf(problem: PublicProblem): Concern[] {
  const concerns: Concern[] = [];
  const add = (kind: Concern['kind'], text: string): void => void concerns.push({ kind, text });
  if (problem.statement.trim() === '')
    add('no-statement', 'There is no statement: programs can be judged, but none can be written.');
  const pictures = problem.statement.match(picture)?.length ?? 0;
  if (pictures > 0) {
    const count = pictures === 1 ? 'a picture' : `${pictures} pictures`;
    add(
      'picture',
      `The statement has ${count} that the model will not see. Put in words whatever the task depends on.`,
    );
  }
  if (!problem.interactor && (problem.interactive || interaction.test(problem.statement))) {
    add('interactive', 'The problem is interactive and has no interactor, so no program can be judged on it.');
  }
  if (problem.needsChecker && !problem.checker) {
    add('no-checker', 'Answers need a checker and there is none, so a right answer may be judged wrong (--checker).');
  }
  if (problem.timeLimitMs === undefined) {
    add(
      'default-limit',
      `No time limit is given: the default of ${defaultLimits.timeMs / 1000} s applies (--time-limit).`,
    );
  }
  if (problem.memoryLimitMb === undefined) {
    add(
      'default-limit',
      `No memory limit is given: the default of ${defaultLimits.memoryMb} MB applies (--memory-limit).`,
    );
  }
  if (problem.samples.length === 0)
    add('no-samples', 'There are no samples, so nothing confirms that the statement was understood.');
  return concerns;
}

/** Says what the user should know before paying, and refuses a problem that no run could finish. */
export function vetProblem(problem: PublicProblem, usesModel: boolean, warn: (text: string) => void): void {
  for (const { kind, text } of concernsOf(problem)) {
    if (kind === 'interactive' || (kind === 'no-statement' && usesModel)) throw new UsageError(text);
    // The Oracle writes a checker where one is needed.
    if (usesModel ? kind !== 'no-checker' : kind === 'no-checker' || kind === 'default-limit') warn(text);
  }
}
