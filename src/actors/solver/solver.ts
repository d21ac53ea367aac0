import type { Actor } from '../job.ts';
import { shrinkFailure } from './shrink-failure.ts';
import { testProgram } from './test-program.ts';
import { writeDraft, writePlainDraft } from './write-draft.ts';
import { writeRepair } from './write-repair.ts';

export const solver: Actor = {
  jobs: [writePlainDraft, writeDraft, testProgram, shrinkFailure, writeRepair],
  lesson: ({ test, problemId, statement, tags, program, cause }) => ({
    type: 'ContrastOpened',
    data: { test, problemId, statement, tags, wrong: program, cause },
  }),
};
