import { readFileSync } from 'node:fs';
import { build, type Plugin } from 'esbuild';

// KaTeX offers each font in two older formats too, for browsers that could not run the page anyway.
const woff2Only: Plugin = {
  name: 'woff2-only',
  setup(bundler) {
    bundler.onLoad({ filter: /katex\.min\.css$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll(/,url\([^)]+\.(woff|ttf)\) format\("\w+"\)/g, ''),
      loader: 'css',
    }));
  },
};

/** The viewer's page as one script and one style sheet, so that an exported run can hold both. */
export async function buildPage(): Promise<void> {
  await build({
    entryPoints: { page: 'src/viewer/page/main.tsx' },
    outdir: 'dist/viewer',
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2023',
    loader: { '.woff2': 'dataurl' },
    plugins: [woff2Only],
    logLevel: 'warning',
  });
}
