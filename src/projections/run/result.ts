import type { BlobRef } from '../../events/blobs.ts';
import type { Status } from '../../events/schemas/run.ts';
import { assess, hacksOf, ranking } from './assessment.ts';
import type { Spend } from './spend.ts';
import { programOf, type RunState } from './state.ts';
import { trustOf } from './trust.ts';

/** A run's result with its evidence. For a run that has not finished, it is the best so far. */
export interface RunResult extends Pick<Spend, 'calls' | 'promptCharacters' | 'tokens' | 'cost'> {
  run: string;
  problemId: string;
  status: Status;
  finished: boolean;
  stopped?: RunState['stopped'];
  /** Why the status is not `verified`. */
  reasons: string[];
  program: { id: string; text: BlobRef } | null;
  tests: { passed: number; total: number; certified: number; target: number; slowestMs: number; peakMemoryKb: number };
  /** Valid inputs of the Hacker's that this very program survived. */
  attacksSurvived: number;
  sequentialCalls: number;
  repairs: number;
  /** Inputs that broke a program on the way. */
  hacks: number;
  seconds: number;
  recorded: boolean;
}

export function resultOf(state: RunState): RunResult {
  const { run, start, spend, finished, stopped } = state;
  const trust = trustOf(state);
  const best =
    finished?.program === undefined
      ? ranking(state, trust)[0]
      : assess(state, trust, programOf(state, finished.program));
  const outcomes = Object.values(best?.program.outcomes ?? {});
  const rounds = best?.survived ? state.rounds.filter(({ program }) => program === best.program.id) : [];
  return {
    run,
    problemId: start.problemId,
    status: finished?.status ?? best?.status ?? 'unverified',
    finished: finished !== undefined,
    stopped,
    reasons: finished?.reasons ?? best?.reasons ?? [],
    program: best ? { id: best.program.id, text: best.program.code.text } : null,
    tests: {
      ...(best?.score ?? { passed: 0, total: 0 }),
      certified: trust.certified.length,
      target: trust.target,
      slowestMs: Math.max(0, ...outcomes.map(({ cpuMs }) => cpuMs)),
      peakMemoryKb: Math.max(0, ...outcomes.map(({ memoryKb }) => memoryKb)),
    },
    attacksSurvived: rounds
      .flatMap(({ stages }) => stages.flatMap(({ routes }) => routes))
      .reduce((sum, { valid }) => sum + valid, 0),
    calls: spend.calls,
    sequentialCalls: Math.max(0, ...Object.values(state.calls).map(({ depth }) => depth)),
    repairs: state.repairs.length,
    hacks: hacksOf(state).length,
    promptCharacters: spend.promptCharacters,
    tokens: spend.tokens,
    cost: spend.cost,
    seconds: spend.ms / 1000,
    recorded: start.recording !== undefined,
  };
}
