import { build } from 'esbuild';
import { execa } from 'execa';

/** The package's main entry, with its types. It is built apart from the command, whose chunks it would split further. */
export async function buildLibrary(): Promise<void> {
  const types = execa({ preferLocal: true })`tsc --project tsconfig.types.json`;
  await build({
    entryPoints: ['src/index.ts'],
    outdir: 'dist',
    chunkNames: 'library-[hash]',
    bundle: true,
    splitting: true,
    packages: 'external',
    format: 'esm',
    platform: 'node',
    target: 'node20',
    logLevel: 'warning',
  });
  await types;
}
