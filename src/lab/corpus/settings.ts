export const requirements = [
  'tags',
  'difficulty',
  'tests',
  'hidden-tests',
  'limits',
  'editorial',
  'submissions',
] as const;
export type Requirement = (typeof requirements)[number];

export interface CorpusSettings {
  /** What a problem must have, besides a statement. */
  require: Requirement[];
  tagCap: number;
  /** The cosine from which two statements are one problem. */
  threshold: number;
  /** Lower, since a missed copy spoils an evaluation and a false one costs a single training problem. */
  excludeThreshold: number;
  /** The quantile of each tag's ratings that is its floor. */
  floor: number;
  seed: number;
}

export const defaultCorpusSettings: CorpusSettings = {
  require: ['tags', 'difficulty', 'tests'],
  tagCap: 2300,
  threshold: 0.8,
  excludeThreshold: 0.6,
  floor: 0.1,
  seed: 1,
};
