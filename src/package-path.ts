import { join } from 'node:path';

/** A file that ships with the package. This module is one folder below the root, in src/ and in dist/ alike. */
export function packagePath(...parts: string[]): string {
  return join(import.meta.dirname, '..', ...parts);
}
