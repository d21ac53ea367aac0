import { hacksOf } from '../../projections/run/assessment.ts';
import { type Candidate, plainDraft, programOf, type RunState } from '../../projections/run/state.ts';
import type { Reckoning } from '../reckoning.ts';
import { record, type Step, tagsOf } from '../steps.ts';
import { draftChoiceIds } from './draft-rules.ts';

function comparingDrafts(state: RunState, { hasTests, scoreOf }: Reckoning): Step[] {
  const skilled = state.drafts.find(({ plan }) => plan === 1);
  const plain = state.programs.find(({ id }) => id === plainDraft);
  if (!hasTests || !skilled || !plain) return [];
  const { advice, routing } = draftChoiceIds(1);
  return record(state, 'drafts/compared', {
    type: 'DraftsCompared',
    data: {
      routing,
      choices: [advice],
      picked: skilled.skills,
      withSkills: scoreOf(programOf(state, skilled.program)),
      plain: scoreOf(plain),
    },
  });
}

/** A right program gives an analysis, and the right half of a contrast with each program that went wrong on the way. */
function growing(state: RunState, right: Candidate): Step[] {
  const { skills = [], subproblems = [] } = state.drafts.find(({ program }) => program === right.lineage) ?? {};
  const trueTags = state.grades?.trueTags ?? [];
  const subject = {
    problemId: state.start.problemId,
    statement: state.start.statement,
    tags: trueTags.length > 0 ? trueTags : tagsOf(state),
  };
  const fixes = state.repairs.filter(({ judged }) => judged?.kept && judged.gained > 0);

  const complete = (test: string, cause: string): Step[] => {
    const { diagnosis: divergence = cause, failureClass = 'other' } = fixes.findLast((fix) => fix.test === test) ?? {};
    const data = { test, right: right.code.text, divergence, failureClass, skills };
    return record(state, `contrast-${test}/completed`, { type: 'ContrastCompleted', data });
  };

  const hacks = hacksOf(state).filter(({ program }) => programOf(state, program).origin !== 'given');
  const contrasts = hacks.flatMap(({ test, cause }) => complete(test.id, cause));
  const fix = fixes.findLast(({ test }) => test !== undefined && !state.retracted[test]);
  if (hacks.length === 0 && fix?.test !== undefined) {
    const data = { ...subject, test: fix.test, wrong: programOf(state, fix.parent).code.text, cause: fix.diagnosis };
    contrasts.push(
      ...record(state, `contrast-${fix.test}/opened`, { type: 'ContrastOpened', data }),
      ...complete(fix.test, fix.diagnosis),
    );
  }

  const analysis = { ...subject, right: right.code.text, blocks: subproblems.map(({ goal }) => goal), skills };
  return [...record(state, 'analysis/learned', { type: 'AnalysisLearned', data: analysis }), ...contrasts];
}

export function concludeSolving(state: RunState, reckoning: Reckoning): Step[] {
  const right = reckoning.ranked.map(({ program }) => program).find(reckoning.isRight);
  return [...comparingDrafts(state, reckoning), ...(right ? growing(state, right) : [])];
}
