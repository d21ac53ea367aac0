import { inspect } from '../actors/learning/inspect.ts';
import { UsageError } from '../errors.ts';
import type { Home } from '../events/home.ts';
import type { Subject, Valuation } from '../projections/estimate/evaluation.ts';
import { Study } from '../projections/estimate/study.ts';
import type { SettingsChanges } from '../projections/networks/policies.ts';
import { wantedBy } from '../projections/refold/refolding.ts';
import { changesOf, departs, labelOf, teaches, type Variation } from '../projections/refold/variation.ts';
import { liveNetworks, positionOf, readUntil } from './replay/position.ts';

export interface EstimateOptions {
  /** The kind of choice (default: `skills`). */
  of?: Subject;
  /** Policies (default: the logged one). One that only draws otherwise uses the logged weights; any other learns its own. */
  variations?: Variation[];
  /** A named set, which learns no more. Only the choices made after it count. */
  networks?: string;
  /** The reward that values are in. Default: the logged one, whatever reward a policy learns from. */
  measure?: Variation;
  until?: number | string;
}

export interface PolicyEstimate extends Valuation {
  label: string;
  changes: SettingsChanges;
}

/** The first result, with all of them. */
export interface Estimation extends PolicyEstimate {
  of: Subject;
  events: number;
  simulatedRuns: number;
  results: PolicyEstimate[];
}

/** What other policies would have earned in the logged situations. It calls no model, and writes nothing to the log. */
export async function estimate(home: Home, options: EstimateOptions = {}): Promise<Estimation> {
  const { of = 'skills', variations = [{}], networks: name, measure, until } = options;
  if (variations.length === 0) throw new UsageError('The list of variations is empty.');
  if (name !== undefined && variations.some((variation) => teaches({ ...variation, policy: undefined }))) {
    throw new UsageError(
      'A named set learns no more, so a rate or a reward would change nothing. Make another with "replay --as".',
    );
  }
  const { live, end } = await liveNetworks(home);
  const events = positionOf(until, live, end);
  const fixed =
    name === undefined
      ? undefined
      : { position: positionOf(name, live, end), networks: (await inspect(home, name)).networks };
  const study = new Study({
    arms: variations.map((variation) => ({ subject: of, variation })),
    fixed,
    measure,
    blob: (ref) => home.blobs.read(ref),
  });
  readUntil(home, events, wantedBy([...variations, measure ?? {}]), (event) => study.learn(event));

  const results = variations.map((variation, at): PolicyEstimate => {
    const valuation = study.arms[at]!.evaluation.valuation();
    if (fixed && valuation.refusal)
      valuation.refusal += ` Only choices after event ${fixed.position} count, since "${name}" learned from the rest.`;
    const label = [name && `networks=${name}`, (!name || departs(variation)) && labelOf(variation)]
      .filter(Boolean)
      .join(' ');
    return { label, changes: changesOf(variation), ...valuation };
  });
  return { of, events, simulatedRuns: study.live.networks.simulatedRuns, ...results[0]!, results };
}
