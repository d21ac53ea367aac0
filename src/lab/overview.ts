import type { Home } from '../events/home.ts';
import type { LearningSettings } from '../events/schemas/settings.ts';
import type { ProgressPoint } from '../projections/history/progress.ts';
import { policies } from '../projections/networks/policies.ts';
import { type NetworksSummary, summarise } from '../projections/networks/summary.ts';
import { progress } from './history.ts';
import { archiveOf } from './history/archive.ts';

export interface Overview extends NetworksSummary {
  progress: ProgressPoint[];
  /** Those in force at the end of the log. */
  settings: LearningSettings;
}

/** What a home has learned, and how its rewards went on the way. */
export async function overview(home: Home): Promise<Overview> {
  const points = await progress(home);
  const { networks } = archiveOf(home).history;
  return { ...summarise(networks), progress: points, settings: networks.settings ?? policies.default };
}
