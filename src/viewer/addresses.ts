import type { BlobRef } from '../events/blobs.ts';

/** What the page asks for about one run. An exported file holds its answers under the same names. */
export const addresses = {
  run: (run: string): string => `/api/runs/${encodeURIComponent(run)}`,
  why: (run: string): string => `/api/history/why/${encodeURIComponent(run)}`,
  text: (ref: BlobRef): string => `/api/texts/${ref}`,
  excerpt: (ref: BlobRef): string => `/api/excerpts/${ref}`,
};

export interface Exported {
  run: string;
  answers: Record<string, unknown>;
}
