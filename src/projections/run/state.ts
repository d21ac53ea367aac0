import type { BlobRef } from '../../events/blobs.ts';
import type { DataOf } from '../../events/event.ts';
import type { Role } from '../../events/schemas/common.ts';
import type { AttackPlan } from '../../events/schemas/hacker.ts';
import type { Kit } from '../../events/schemas/oracle.ts';
import type { Code, Test, TestOutcome } from '../../events/schemas/programs.ts';
import type { Spend } from './spend.ts';

/** One question to the model, with all its attempts. */
export interface Call {
  role: Role;
  attempts: number;
  /** How many calls, this one included, had to happen one after another. */
  depth: number;
  reply: { text: BlobRef; truncated: boolean };
  /** Why the last reply was refused. */
  rejection?: string;
}

export interface Candidate {
  id: string;
  code: Code;
  origin: 'given' | 'draft' | 'patch' | 'rewrite';
  /** The first draft that it descends from. Programs of one lineage count as one opinion. */
  lineage: string;
  plan?: number;
  /** Whether it has been put to the compiler. */
  isCompiled: boolean;
  compileError?: string;
  /** What the sanitizers say of its shrunk failure. */
  report?: string;
  outcomes: Record<string, TestOutcome>;
}

export type Repair = DataOf<'RepairProposed'> & {
  /** How many plans, and how many attempts of the Oracle, there were when it was made. */
  plans: number;
  attempts: number;
  judged?: DataOf<'RepairJudged'>;
};

export interface OracleAttempt {
  kit?: Kit;
  suite?: DataOf<'SuiteBuilt'>;
  abandoned?: DataOf<'SuiteAbandoned'>;
}

export interface Review {
  opinion: DataOf<'AnswersReviewed'>['reviews'][number]['opinion'];
  /** The test that holds the other brute force's answer to the same input. */
  rival?: string;
}

export interface Round {
  id: string;
  program: string;
  stages: DataOf<'AttacksRun'>[];
  plan?: AttackPlan;
}

export interface RunState {
  run: string;
  start: DataOf<'RunStarted'>;
  /** The ids of the run's events. A step whose id is here is done. */
  done: Record<string, true>;
  calls: Record<string, Call>;
  spend: Spend;
  items: Record<string, DataOf<'ItemsChosen'>['draws']>;
  slates: Record<string, Pick<DataOf<'SkillsRouted'>, 'draws' | 'notes'>>;
  plans: DataOf<'PlanMade'>[];
  drafts: DataOf<'ProgramDrafted'>[];
  /** In the order of writing. */
  programs: Candidate[];
  repairs: Repair[];
  attempts: OracleAttempt[];
  /** The suite in force. */
  suite?: DataOf<'SuiteBuilt'>;
  arbiter?: Code;
  /** Every test that programs are run on, trusted or not. */
  tests: Test[];
  reviews: Record<string, Review>;
  retracted: Record<string, true>;
  rounds: Round[];
  hacks: DataOf<'HackConfirmed'>[];
  grades?: DataOf<'ProgramsGraded'>;
  stopped?: DataOf<'RunStopped'>;
  finished?: DataOf<'RunFinished'>;
}

export const plainDraft = 'plain';

export function programOf(state: RunState, id: string): Candidate {
  const program = state.programs.find((candidate) => candidate.id === id);
  if (!program) throw new Error(`Run ${state.run} has no program ${id}.`);
  return program;
}

/** The name of the call that an event belongs to: ids of its steps are `name#ask1`, `name#read1` and so on. */
export function callOf(eventId: string): string {
  return eventId.replace(/#.*/, '');
}

export function hasGivenUp(state: RunState, name: string): boolean {
  const call = state.calls[name];
  return call?.rejection !== undefined && call.attempts >= state.start.settings.replyAttempts;
}

/** Whether the program is a patch that the gate refused. */
export function isRefused(state: RunState, program: string): boolean {
  return state.repairs.some(({ repair, judged }) => repair === program && judged?.kept === false);
}
