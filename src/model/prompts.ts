import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../package-path.ts';

const inclusion = /\{\{> *([\w/-]+) *\}\}/g;
const placeholder = /\{\{ *([A-Za-z]\w*) *\}\}/g;
const templates = new Map<string, string>();

function template(folder: string, name: string, including: string[]): string {
  if (including.includes(name)) throw new Error(`The prompt ${name} includes itself.`);
  const path = join(folder, `${name}.md`);
  const text =
    templates.get(path) ??
    readFileSync(path, 'utf8')
      .trimEnd()
      .replace(inclusion, (_, other: string) => template(folder, other, [...including, name]));
  templates.set(path, text);
  return text;
}

/** prompts/NAME.md, with each {{> other}} included and each {{variable}} replaced. Values are never read as templates. */
export function fillPrompt(name: string, variables: Record<string, string>, folder = packagePath('prompts')): string {
  const unused = new Set(Object.keys(variables));
  const prompt = template(folder, name, []).replace(placeholder, (_, variable: string) => {
    const value = Object.hasOwn(variables, variable) ? variables[variable] : undefined;
    if (value === undefined) throw new Error(`The prompt ${name} needs the variable ${variable}.`);
    unused.delete(variable);
    return value;
  });
  if (unused.size > 0) throw new Error(`The prompt ${name} does not use ${[...unused].join(', ')}.`);
  return prompt;
}

/** The text in a code fence that is longer than any run of backticks in it. */
export function fenced(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text}${text === '' || text.endsWith('\n') ? '' : '\n'}${fence}`;
}
