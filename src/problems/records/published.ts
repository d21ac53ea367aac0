import { aetherCode } from './aethercode.ts';
import { apps } from './apps.ts';
import { authors } from './authors.ts';
import { codeContests, mapCoder } from './codecontests.ts';
import { companion } from './companion.ts';
import type { RecordFormat } from './fields.ts';
import { liveCodeBench } from './livecodebench.ts';
import { openR1 } from './open-r1.ts';

/** The first that matches reads the record. */
export const publishedFormats: RecordFormat[] = [
  codeContests,
  authors,
  mapCoder,
  openR1,
  aetherCode,
  apps,
  liveCodeBench,
  companion,
];
