import type { Test } from '../../events/schemas/programs.ts';
import { type Candidate, hasGivenUp, type RunState } from './state.ts';

// Which expected outputs may blame a program. A brute force's answer is a claim; the other programs' verdicts on it,
// and if need be a second brute force, decide. Fast programs alone never outvote a brute force.

export type Standing =
  /** A different output is a wrong answer. */
  | 'trusted'
  /** No independent program has yet borne the reference out. */
  | 'unconfirmed'
  /** Waits for the second brute force. */
  | 'disputed'
  /** Could not be settled, and blames nobody. */
  | 'unsettled'
  /** Outvoted by the other brute force and a program. */
  | 'refuted';

export interface Trust {
  standing: Map<string, Standing>;
  confirmed: boolean;
  /** The reference has been refuted on some input. */
  discredited: boolean;
  /** The trusted answers among the suite's. */
  certified: Test[];
  target: number;
  accepted: boolean;
}

const agreementsToConfirm = 5;

/** The Planner's word if there is a plan, and else the statement's wording. */
export function hasSeveralAnswers({ plans: [plan], start }: RunState): boolean {
  return plan ? plan.answers.kind === 'several' : start.has.severalAnswers;
}

/** Several answers are valid and nothing can tell them from wrong ones, so a mismatch says nothing. */
export function lacksChecker(state: RunState): boolean {
  const { has } = state.start;
  return hasSeveralAnswers(state) && !has.checker && !has.interactor && !state.suite?.kit.checker;
}

/** A program that fails a sample has no say. */
function witnessesOf(state: RunState): Candidate[] {
  const passes = (program: Candidate, { id }: Test): boolean => program.outcomes[id]?.verdict === 'AC';
  return state.programs.filter((program) => state.start.samples.every((sample) => passes(program, sample)));
}

function supportOf(witnesses: Candidate[], test: string): number {
  return new Set(witnesses.filter(({ outcomes }) => outcomes[test]?.verdict === 'AC').map(({ lineage }) => lineage))
    .size;
}

/** Between two brute forces, the one with more support wins. If that is equal, a program already shown wrong does not count. */
function leadOf(state: RunState, witnesses: Candidate[], test: string, rival: string): number {
  const isShownWrong = ({ outcomes }: Candidate): boolean =>
    Object.values(outcomes).some(
      (outcome) => outcome.verdict === 'WA' && state.reviews[outcome.test]?.opinion === 'same',
    );
  const leadAmong = (voters: Candidate[]): number => supportOf(voters, test) - supportOf(voters, rival);
  return leadAmong(witnesses) || leadAmong(witnesses.filter((program) => !isShownWrong(program)));
}

/** The most lineages that agree on one other output. */
function oppositionOf(witnesses: Candidate[], test: string): number {
  const lineagesByOutput = new Map<string, Set<string>>();
  for (const { outcomes, lineage } of witnesses) {
    const outcome = outcomes[test];
    if (outcome?.verdict !== 'WA' && outcome?.verdict !== 'undecided') continue;
    const tokens = (outcome.output ?? '').trim().split(/\s+/).join(' ');
    lineagesByOutput.set(tokens, (lineagesByOutput.get(tokens) ?? new Set<string>()).add(lineage));
  }
  return Math.max(0, ...[...lineagesByOutput.values()].map((lineages) => lineages.size));
}

function standingByVotes(state: RunState, witnesses: Candidate[], test: Test): Standing {
  const review = state.reviews[test.id];
  const support = supportOf(witnesses, test.id);
  if (review?.opinion === 'same') return 'trusted';
  if (review?.rival !== undefined) {
    const lead = leadOf(state, witnesses, test.id, review.rival);
    return lead === 0 ? 'unsettled' : lead > 0 ? 'trusted' : 'refuted';
  }
  const opposition = oppositionOf(witnesses, test.id);
  const isContested = state.repairs.some((repair) => repair.action === 'wrong-answer' && repair.test === test.id);
  if (opposition >= 2 || (opposition === 1 && support === 0))
    return review || test.answer?.by === 'solution' || !canArbitrate(state) ? 'unsettled' : 'disputed';
  return isContested && !review && canArbitrate(state) ? 'disputed' : 'trusted';
}

function canArbitrate(state: RunState): boolean {
  return state.start.useModel && !hasGivenUp(state, 'arbiter');
}

export function trustOf(state: RunState): Trust {
  const witnesses = witnessesOf(state);
  const answered = state.tests.filter((test) => test.answer);
  const claims = answered.filter((test) => test.answer?.by !== 'given');
  const votes = new Map(claims.map((test) => [test.id, standingByVotes(state, witnesses, test)]));

  const borneOut = claims.filter(({ id }) => state.reviews[id]?.opinion === 'same' || supportOf(witnesses, id) > 0);
  const inputs = new Set(claims.map(({ input }) => input)).size;
  const confirmed =
    state.start.reference !== undefined || borneOut.length >= Math.min(agreementsToConfirm, Math.max(1, inputs));
  const discredited = claims.some((test) => test.answer?.by === 'reference' && votes.get(test.id) === 'refuted');

  const standingOf = (test: Test): Standing => {
    if (lacksChecker(state)) return 'unsettled';
    const vote = votes.get(test.id);
    if (vote === undefined) return 'trusted';
    if (discredited && test.answer?.by === 'reference' && !borneOut.includes(test) && vote !== 'disputed') {
      return state.reviews[test.id]?.rival === undefined ? 'refuted' : vote;
    }
    return vote === 'trusted' && !confirmed ? 'unconfirmed' : vote;
  };
  const standing = new Map(answered.map((test) => [test.id, standingOf(test)]));

  // A generated test can be the same as a sample, and then stands in the list of tests as that sample.
  const generated = new Set(state.suite?.tests.flatMap(({ id, kind }) => (kind === 'suite' ? [id] : [])));
  const certified = answered.filter(
    ({ id, kind }) => (kind === 'suite' || generated.has(id)) && standing.get(id) === 'trusted',
  );
  const target = state.suite?.target ?? state.start.settings.targetTests;
  const accepted = certified.length > 0 && certified.length / target >= state.start.settings.tau;
  return { standing, confirmed, discredited, certified, target, accepted };
}
