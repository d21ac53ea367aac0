import { readFileSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build, type Plugin } from 'esbuild';

/** The program with only one command, as a single function and its bytecode, for src/cli/precompiled.ts. */
export async function buildPrecompiled(command: string, plugins: Plugin[]): Promise<void> {
  const outfile = `dist/${command}.cjs`;
  const contents = `import { ${command} } from './commands/${command}.ts'; export const commands = { Commands: [${command}] };`;
  await build({
    entryPoints: ['src/cli/main.ts'],
    outfile,
    bundle: true,
    minifyWhitespace: true,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.dirname': '__dirname' },
    external: ['pino', 'yauzl'],
    banner: { js: '(function (require, __dirname) { "use strict"; const module = {};' },
    footer: { js: 'return module.exports; })' },
    plugins: [
      ...plugins,
      {
        name: 'one command',
        setup: (bundler) => bundler.onLoad({ filter: /cli.commands\.ts$/ }, () => ({ contents })),
      },
    ],
    logLevel: 'warning',
  });
  // V8 compiles a function at its first call, and accepts bytecode only under the flags that it was saved with.
  setFlagsFromString('--no-lazy');
  const script = new Script(readFileSync(outfile, 'utf8'));
  setFlagsFromString('--lazy');
  writeFileSync(`${outfile}.cache`, script.createCachedData());
}
