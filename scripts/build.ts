import { rmSync } from 'node:fs';
import { build, type Plugin } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { buildCluster } from './build-cluster.ts';
import { buildLibrary } from './build-library.ts';
import { buildPage } from './build-page.ts';
import { buildPrecompiled } from './build-precompiled.ts';

// Libraries on the start-up path are bundled: loading them file by file costs more than Node's own start.
const bundled = [
  '@exodus/bytes',
  'commander',
  'execa',
  'fs-native-extensions',
  'hono',
  'immer',
  'log-update',
  'lru-cache',
  'nats',
  'openai',
  'p-limit',
  'pure-rand',
  'signal-exit',
  'undici',
  'zod',
];

const lockAddon = `const { resolve } = require;
const folder = require('node:path').join(resolve('fs-native-extensions'), '../prebuilds', process.platform + '-' + process.arch);
module.exports = require(folder + '/fs-native-extensions.node');`;

// Each of these would cost a sixth of Node's own start: the lock's search for its addon, and zod's other languages.
const shortcuts: Plugin = {
  name: 'shortcuts',
  setup(bundler) {
    bundler.onLoad({ filter: /fs-native-extensions.binding\.js$/ }, () => ({ contents: lockAddon }));
    bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
  },
};

rmSync('dist', { recursive: true, force: true });
await buildLibrary();
await buildCluster();
await build({
  entryPoints: {
    solvita: 'src/cli/start.ts',
    'viewer-worker': 'src/viewer/worker.ts',
    'sql-worker': 'src/lab/sql/read-batch.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  plugins: [shortcuts],
  platform: 'node',
  target: 'node20',
  external: Object.keys(manifest.dependencies).filter((name) => !bundled.includes(name)),
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  logLevel: 'warning',
});

// One file with no imports, since `solvita tests` copies it into the packages that it writes.
await build({
  entryPoints: ['src/lab/package/spec-validator.ts'],
  outfile: 'dist/spec-validator.mjs',
  bundle: true,
  minify: true,
  format: 'esm',
  plugins: [shortcuts],
  platform: 'node',
  target: 'node18',
  logLevel: 'warning',
});

await buildPrecompiled('judge', [shortcuts]);
await buildPage();
