import type { DataOf } from '../../events/event.ts';
import { Role, Route } from '../../events/schemas/common.ts';
import { isOver } from '../../projections/run/assessment.ts';
import { programOf, type Round, type RunState } from '../../projections/run/state.ts';
import { planAdviceId } from '../planner/rules.ts';
import { lessonId, record, type Step, tagsOf } from '../steps.ts';
import { adviceId, orderId } from './rules.ts';

/** Both stages of a round, added up by route. */
function factsOf(state: RunState, { id, stages }: Round, hack?: DataOf<'HackConfirmed'>): DataOf<'HackRoundSurvived'> {
  const routes = Route.options.flatMap((route) => {
    const parts = stages.flatMap((stage) => stage.routes).filter((facts) => facts.route === route);
    const breaks = hack?.route === route ? [{ test: hack.test.id, verdict: hack.verdict }] : [];
    if (parts.length + breaks.length === 0) return [];
    const sum = (key: 'generated' | 'valid' | 'failedCompiles'): number =>
      parts.reduce((total, facts) => total + facts[key], 0);
    const [generated, valid] = [Math.max(sum('generated'), breaks.length), Math.max(sum('valid'), breaks.length)];
    return [{ route, generated, valid, failedCompiles: sum('failedCompiles'), breaks }];
  });
  return { order: orderId(id), choices: state.items[adviceId(id)] ? [adviceId(id)] : [], routes };
}

/** Sends each hack to all four roles, and holds the run until each has answered with its lesson. */
export function broadcasting(state: RunState): Step[] {
  const { problemId, statement } = state.start;
  return state.rounds.flatMap((round): Step[] => {
    const hack = state.hacks.find((confirmed) => confirmed.round === round.id);
    const id = `${round.id}/failure`;
    if (!hack || Role.options.every((role) => state.done[lessonId(id, role)])) return [];
    const { test, verdict, route, attack, cause } = hack;
    const { code, plan } = programOf(state, hack.program);
    const about = {
      problemId,
      statement,
      tags: tagsOf(state),
      program: code.text,
      test: test.id,
      verdict,
      route,
      attack,
      cause,
    };
    const planChoices = plan === undefined ? [] : [planAdviceId(plan)];
    return [{ kind: 'broadcast', id, failure: { ...about, planChoices, round: factsOf(state, round, hack) } }];
  });
}

export function concludeRounds(state: RunState): Step[] {
  return state.rounds
    .filter((round) => isOver(state, round) && !state.hacks.some((hack) => hack.round === round.id))
    .flatMap((round) =>
      record(state, `${round.id}/survived`, { type: 'HackRoundSurvived', data: factsOf(state, round) }),
    );
}
