import { produce } from 'immer';
import type { DataOf, Logged } from '../../events/event.ts';
import type { Test } from '../../events/schemas/programs.ts';
import { noSpend, spendAfter } from './spend.ts';
import { callOf, type OracleAttempt, programOf, type RunState } from './state.ts';

export function initialState(event: Logged<'RunStarted'>): RunState {
  const start = event.data;
  return {
    run: event.run ?? '',
    start,
    done: {},
    calls: {},
    spend: spendAfter(noSpend, event),
    items: {},
    slates: {},
    plans: [],
    drafts: [],
    programs: start.given.map(({ code }, index) => {
      const id = `given-${index + 1}`;
      return { id, code, origin: 'given', lineage: id, isCompiled: false, outcomes: {} };
    }),
    repairs: [],
    attempts: [],
    tests: start.samples,
    reviews: {},
    retracted: {},
    rounds: [],
    hacks: [],
  };
}

export function evolve(state: RunState, event: Logged): RunState {
  return produce(state, (draft) => {
    draft.spend = spendAfter(state.spend, event);
    if (event.id !== undefined) draft.done[event.id] = true;
    apply(draft, event, event.id ?? '');
  });
}

function apply(state: RunState, { type, data }: Logged, id: string): void {
  switch (type) {
    case 'ModelReplied':
      return noteReply(state, callOf(id), data);
    case 'ReplyRejected': {
      const call = state.calls[callOf(id)];
      if (call) call.rejection = data.reason;
      return;
    }
    case 'ItemsChosen':
      state.items[id] = data.draws;
      return;
    case 'SkillsRouted':
      state.slates[id] = { draws: data.draws, notes: data.notes };
      return;
    case 'PlanMade':
      state.plans.push(data);
      return;
    case 'ProgramDrafted': {
      const { program, code, plan } = data;
      state.drafts.push(data);
      state.programs.push({
        id: program,
        code,
        origin: 'draft',
        lineage: program,
        plan,
        isCompiled: false,
        outcomes: {},
      });
      return;
    }
    case 'RepairProposed':
      return noteRepair(state, data);
    case 'RepairJudged':
      for (const repair of state.repairs) if (repair.repair === data.repair) repair.judged = data;
      return;
    case 'ProgramTested':
      return noteOutcomes(state, data);
    case 'FailureShrunk':
      programOf(state, data.program).report = data.report;
      return addTest(state, data.smaller);
    case 'KitWritten':
      attemptOf(state, data.attempt).kit = data.kit;
      return;
    case 'SuiteAbandoned':
      attemptOf(state, data.attempt).abandoned = data;
      return;
    case 'SuiteBuilt':
      return replaceSuite(state, data);
    case 'LargeInputsAnswered':
      for (const test of data.tests) addTest(state, test);
      return;
    case 'ArbiterWritten':
      state.arbiter = data.code;
      return;
    case 'AnswersReviewed':
      return noteReviews(state, data);
    case 'TestRetracted':
      state.retracted[data.test] = true;
      return;
    case 'AttacksRun':
      return noteAttacks(state, data);
    case 'AttacksPlanned':
      for (const round of state.rounds) if (round.id === data.round) round.plan = data.plan;
      return;
    case 'HackConfirmed':
      state.hacks.push(data);
      return;
    case 'ProgramsGraded':
      state.grades = data;
      return;
    case 'RunStopped':
      state.stopped = data;
      return;
    case 'RunResumed':
      state.stopped = undefined;
      return;
    case 'RunFinished':
      state.finished = data;
      return;
    default:
  }
}

/** The calls that start side by side, and what each of them waits for. Any other call waits for all before it. */
const prerequisites: Record<string, string[]> = {
  'plan-1': [],
  plain: [],
  'draft-1': ['plan-1'],
  'reference-1': ['plan-1'],
};

function noteReply(state: RunState, name: string, { role, reply, truncated }: DataOf<'ModelReplied'>): void {
  const earlier = state.calls[name];
  const awaited = earlier ? [name] : (prerequisites[name] ?? Object.keys(state.calls));
  const depth = 1 + Math.max(0, ...awaited.map((other) => state.calls[other]?.depth ?? 0));
  state.calls[name] = { role, attempts: (earlier?.attempts ?? 0) + 1, depth, reply: { text: reply, truncated } };
}

function noteRepair(state: RunState, repair: DataOf<'RepairProposed'>): void {
  state.repairs.push({ ...repair, plans: state.plans.length, attempts: state.attempts.length });
  if (!repair.code) return;
  const { lineage, plan } = programOf(state, repair.parent);
  const origin = repair.action === 'patch' ? 'patch' : 'rewrite';
  state.programs.push({ id: repair.repair, code: repair.code, origin, lineage, plan, isCompiled: false, outcomes: {} });
}

function noteOutcomes(state: RunState, { program, checker, compileError, outcomes }: DataOf<'ProgramTested'>): void {
  if (checker !== state.suite?.kit.checker?.text) return;
  const candidate = programOf(state, program);
  candidate.isCompiled = true;
  candidate.compileError = compileError;
  for (const outcome of outcomes) candidate.outcomes[outcome.test] = outcome;
}

function addTest(state: RunState, test: Test | undefined): void {
  if (test && !state.tests.some(({ id }) => id === test.id)) state.tests.push(test);
}

function attemptOf(state: RunState, attempt: number): OracleAttempt {
  state.attempts[attempt - 1] ??= {};
  return state.attempts[attempt - 1] as OracleAttempt;
}

function replaceSuite(state: RunState, suite: DataOf<'SuiteBuilt'>): void {
  if (suite.kit.checker?.text !== state.suite?.kit.checker?.text) {
    for (const program of state.programs) program.outcomes = {};
  }
  attemptOf(state, suite.attempt).suite = suite;
  state.suite = suite;
  const isLastingHack = (id: string): boolean =>
    state.hacks.some(({ test }) => test.id === id) && !suite.invalidHacks.includes(id);
  state.tests = state.tests.filter(({ id, kind }) => kind === 'sample' || isLastingHack(id));
  state.reviews = {};
  for (const test of suite.tests) addTest(state, test);
}

function noteReviews(state: RunState, { reviews }: DataOf<'AnswersReviewed'>): void {
  for (const { test, opinion, rival } of reviews) {
    state.reviews[test] = { opinion, rival: rival?.id };
    if (rival) state.reviews[rival.id] = { opinion, rival: test };
    addTest(state, rival);
  }
}

function noteAttacks(state: RunState, stage: DataOf<'AttacksRun'>): void {
  const round = state.rounds.find(({ id }) => id === stage.round);
  if (round) round.stages.push(stage);
  else state.rounds.push({ id: stage.round, program: stage.program, stages: [stage] });
  addTest(state, stage.finding?.test);
}
