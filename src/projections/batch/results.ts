import type { ProgramScore } from '../../events/schemas/batch.ts';
import type { Status } from '../../events/schemas/run.ts';
import type { Spend } from '../run/spend.ts';
import { plainDraft } from '../run/state.ts';
import type { Batch, Slot } from './batches.ts';

/** One line of a batch's results. What only a score can say is null until there is one. */
export interface ProblemResult extends Pick<Spend, 'calls' | 'tokens' | 'cost'> {
  id: string;
  title: string | null;
  tags: string[];
  rating: number | null;
  /** `started`: at work, stopped or killed. */
  state: 'scored' | 'faulted' | 'left-out' | 'started' | 'waiting';
  /** The fault, or why the problem is left out. */
  reason: string | null;
  run: string | null;
  trainedOn: string | null;
  /** The run's own opinion of its result. */
  status: Status | null;
  cutShort: boolean;
  /** On all tests as the set gives them. `none`: the run wrote no program. */
  verdict: ProgramScore['strict']['verdict'] | 'none' | null;
  /** Under the Oracle's checker and validator. */
  checkedVerdict: ProblemResult['verdict'];
  plainVerdict: ProblemResult['verdict'];
  /** The first failure that counts under the Oracle, or else the strict one. */
  failedTest: string | null;
  message: string | null;
  /** Why the first strict failure does not count under the Oracle. */
  excuse: string | null;
  repairs: number;
  seconds: number;
}

export const reasonsToLeaveOut: Record<NonNullable<Slot['leftOut']>, string> = {
  'no-statement': 'it has no statement',
  interactive: 'it is interactive and has no interactor',
  'no-suite': 'it is interactive, and no suite can be certified for it',
  'no-hidden-tests': 'it has no hidden tests',
  'no-submissions': 'it has no submissions with verdicts',
  'trained-before': 'this home has been trained on it',
};

function stateOf({ score, leftOut, fault, place }: Slot): ProblemResult['state'] {
  if (score) return 'scored';
  if (leftOut) return 'left-out';
  if (fault !== undefined) return 'faulted';
  return place ? 'started' : 'waiting';
}

function programOf(score: Slot['score'], name: string | undefined): ProgramScore | undefined {
  return score?.programs.find(({ id }) => id === name);
}

export function problemResultOf(slot: Slot): ProblemResult {
  const { score, spend, leftOut } = slot;
  const [result, plain] = [programOf(score, score?.program), programOf(score, plainDraft)];
  const failure = result?.checked.failure ?? result?.strict.failure;
  const absent = score ? 'none' : null;
  return {
    id: slot.id,
    title: slot.title ?? null,
    tags: slot.tags,
    rating: slot.rating ?? null,
    state: stateOf(slot),
    reason: leftOut ? reasonsToLeaveOut[leftOut] : (slot.fault ?? null),
    run: slot.place?.run ?? null,
    trainedOn: slot.trainedOn ?? null,
    status: score?.status ?? null,
    cutShort: score?.isCutShort ?? false,
    verdict: result?.strict.verdict ?? absent,
    checkedVerdict: result?.checked.verdict ?? absent,
    plainVerdict: plain?.strict.verdict ?? absent,
    failedTest: failure?.test ?? null,
    message: failure?.message ?? null,
    excuse: result?.excuse ?? null,
    repairs: slot.repairs.length,
    calls: spend.calls,
    tokens: spend.tokens,
    cost: spend.cost,
    seconds: spend.ms / 1000,
  };
}

/** The problems that count towards pass@1: scored, on hidden tests, by a checker that worked. */
export function gradedOf({ slots, start }: Batch): Slot[] {
  const isGraded = ({ score, hiddenTests }: Slot): boolean =>
    score !== undefined && hiddenTests > 0 && programOf(score, score.program)?.strict.verdict !== 'undecided';
  return start.kind === 'diagnose' ? [] : [...slots.values()].filter(isGraded);
}

export const passes = ({ verdict }: ProblemResult): boolean => verdict === 'AC';
export const passesChecked = ({ checkedVerdict }: ProblemResult): boolean => checkedVerdict === 'AC';
