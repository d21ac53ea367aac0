import * as z from 'zod';
import { Blob, Count } from './common.ts';
import { LearningSettings, RewardConstants } from './settings.ts';

export const ChangedSettings = LearningSettings.extend({ rewards: RewardConstants.partial() }).partial();

export const refoldEvents = {
  /** Names the networks that the events up to `position` give under other settings or another reward. */
  RefoldNamed: z.object({
    name: z.string(),
    position: Count,
    changes: ChangedSettings,
    /** What a reward module answered, as JSON. So the set can be folded again without running anyone's code. */
    rewards: Blob.optional(),
    /** That module, for the record. */
    source: Blob.optional(),
    digest: z.string(),
  }),
};
