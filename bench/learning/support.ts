import { type LearnerOptions, settingsFor } from '../../src/actors/learning/learner.ts';
import { libraryChanges, readLibrary } from '../../src/actors/learning/library.ts';
import { type BlobRef, blobRefOf } from '../../src/events/blobs.ts';
import type { Entry, Logged } from '../../src/events/event.ts';
import { distinctTagged } from '../../src/lab/simulate.ts';
import { packagePath } from '../../src/package-path.ts';
import type { Problem } from '../../src/problems/problem.ts';
import { readSet } from '../../src/problems/read.ts';
import { emptyNetworks, learn } from '../../src/projections/networks/networks.ts';

/** The tagged problems of a set, without repeated statements. */
export async function taggedProblems(path: string): Promise<Problem[]> {
  const problems: Problem[] = [];
  for await (const problem of readSet(path)) problems.push(problem);
  return distinctTagged(problems);
}

/** The real fold without the disk, since the curves take some hundred thousand runs. */
export async function learnerInMemory(options: LearnerOptions, onEvent?: (event: Logged) => void) {
  const networks = emptyNetworks();
  const settings = settingsFor(options);
  const texts = new Map<BlobRef, string>();
  let seq = 0;
  const learner = {
    settings,
    networks: () => networks,
    async append(decide: (state: typeof networks, position: number) => Entry[]) {
      for (const entry of decide(networks, seq)) {
        const event = { ...entry, seq: ++seq, time: '' };
        learn(networks, event);
        onEvent?.(event);
      }
    },
  };
  const blobs = {
    read: (ref: BlobRef) => texts.get(ref)!,
    async put(text: string) {
      const ref = blobRefOf(text);
      texts.set(ref, text);
      return ref;
    },
  };
  const library = readLibrary([packagePath('skills')], networks);
  await learner.append(() => [{ type: 'LearningConfigured', data: settings }, ...libraryChanges(library, networks)]);
  return { learner, blobs };
}

export const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

export function standardError(values: number[]): number {
  const centre = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
}

export const withError = (values: number[]): string =>
  `${mean(values).toFixed(3)} ± ${standardError(values).toFixed(3)}`;
