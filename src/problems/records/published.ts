import { codeContests, mapCoder } from './codecontests.ts';
import type { RecordFormat } from './fields.ts';

export const publishedFormats: RecordFormat[] = [codeContests, mapCoder];
