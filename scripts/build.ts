import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };

// Libraries on the start-up path are bundled: loading them file by file costs more than Node's own start.
const bundled = ['@exodus/bytes', 'commander', 'execa', 'immer', 'log-update', 'p-limit', 'pure-rand', 'signal-exit', 'zod'];

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: { solvita: 'src/cli/main.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external: Object.keys(manifest.dependencies).filter((name) => !bundled.includes(name)),
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  logLevel: 'warning',
});
