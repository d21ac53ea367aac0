import { type Document, isMap, isScalar } from 'yaml';
import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { messageOf } from '../../errors.ts';
import { excerpt } from '../../excerpt.ts';
import { fencedBlocks } from './fences.ts';
import { parseLeniently } from './lenient-yaml.ts';
import { MalformedReply } from './malformed.ts';

const longestData = 200_000;
const mostCandidates = 8;
const mostIssues = 10;

interface Candidate {
  text: string;
  format: 'JSON' | 'YAML';
}

/** Each outermost {"key": …} in the text, by counting braces outside strings. */
function objectsIn(text: string): string[] {
  const objects: string[] = [];
  const opening = /\{\s*(?:\/\/[^\n{]*\n\s*)?(?:"[^"\n]{1,100}"|'\w{1,100}'|[A-Za-z]\w{0,100}) ?:(?!:)/g;
  const token = /"(?:[^"\\]|\\[^])*"?|[{}]/g;
  for (let start; (start = opening.exec(text));) {
    let end = text.length;
    token.lastIndex = start.index;
    for (let depth = 0, found; (found = token.exec(text));) {
      depth += found[0] === '{' ? 1 : found[0] === '}' ? -1 : 0;
      if (depth > 0) continue;
      end = token.lastIndex;
      break;
    }
    objects.push(text.slice(start.index, end));
    opening.lastIndex = end;
  }
  return objects;
}

/** The last block tagged as data. Without one, whatever looks like data: untagged blocks, objects in the prose, bare YAML. */
function candidatesIn(answer: string): Candidate[] {
  const blocks = fencedBlocks(answer);
  const looksJson = (text: string): boolean => /^\s*([{[]|\/[/*])/.test(text);
  const looksYaml = (text: string): boolean => /^\s*(- )?[a-z]\w*:\s/.test(text);
  const tagged = blocks.findLast(({ language }) => /^(json[c5]?|ya?ml)$/.test(language));
  if (tagged) {
    const isJson = tagged.language.startsWith('json') && looksJson(tagged.body);
    return [{ text: tagged.body, format: isJson ? 'JSON' : 'YAML' }];
  }
  const untagged = [...blocks.filter(({ language }) => language === '').map(({ body }) => body), answer];
  const json = [...objectsIn(answer), ...untagged.filter((text) => /^\s*\[/.test(text))];
  return [
    ...json.map((text): Candidate => ({ text, format: 'JSON' })),
    ...untagged.filter(looksYaml).map((text): Candidate => ({ text, format: 'YAML' })),
  ].slice(-mostCandidates);
}

/** Mends what has only one reading: null for a field that was to be left out, and an unquoted number where text belongs. */
function mend(document: Document, issue: z.core.$ZodIssue): void {
  const node = document.getIn(issue.path, true);
  if (!isScalar(node)) return;
  if (node.value === null && isMap(document.getIn(issue.path.slice(0, -1)))) document.deleteIn(issue.path);
  else if (issue.code === 'invalid_type' && issue.expected === 'string' && node.value !== null)
    node.value = node.source;
}

/** For a union, zod says only "Invalid input": the branch that came closest says what is wrong. */
function explained(issue: z.core.$ZodIssue, above: PropertyKey[] = []): string[] {
  const path = [...above, ...issue.path];
  const branches = issue.code === 'invalid_union' && issue.message === 'Invalid input' ? issue.errors : [];
  const distance = (issues: z.core.$ZodIssue[]): number =>
    issues.reduce((sum, inner) => sum + 1 / (1 + inner.path.length), 0);
  const [closest] = branches.toSorted((a, b) => distance(a) - distance(b));
  if (closest) return closest.flatMap((inner) => explained(inner, path));
  return [`- ${toDotPath(path) || 'the top level'}: ${excerpt(issue.message, 400)}`];
}

function read<T>({ text, format }: Candidate, schema: z.ZodType<T>): { data: T } | { fault: string } {
  if (text.length > longestData) return { fault: `Your ${format} is longer than ${longestData} characters.` };
  try {
    const document = parseLeniently(text.replaceAll('\r\n', '\n'), format === 'JSON');
    const first = schema.safeParse(document.toJS());
    if (first.success) return first;
    for (const issue of first.error.issues.slice(0, 1000)) mend(document, issue);
    const second = schema.safeParse(document.toJS());
    if (second.success) return second;
    const issues = second.error.issues.slice(0, mostIssues).flatMap((issue) => explained(issue));
    return { fault: `Your ${format} does not have the required shape:\n${issues.slice(0, mostIssues).join('\n')}` };
  } catch (error) {
    return { fault: `Your ${format} cannot be parsed: ${excerpt(messageOf(error), 400)}` };
  }
}

/** The JSON or YAML of an answer, validated. Integers beyond 2^53 reach the schema as decimal strings. */
export function dataIn<T>(answer: string, schema: z.ZodType<T>): T {
  let [fault, size] = ['Your reply has no JSON or YAML block.', -1];
  for (const candidate of candidatesIn(answer).reverse()) {
    const result = read(candidate, schema);
    if ('data' in result) return result.data;
    // The longest candidate is the one most likely meant as the answer.
    if (candidate.text.length > size) [fault, size] = [result.fault, candidate.text.length];
  }
  throw new MalformedReply(`${fault}\nSend the whole answer again, with the data in one fenced block.`);
}

/** For data that is not worth another call. The schema must give every field a default. */
export function optionalDataIn<Value>(answer: string, schema: z.ZodType<Value>): Value {
  try {
    return dataIn(answer, schema);
  } catch (error) {
    if (!(error instanceof MalformedReply)) throw error;
    return schema.parse({});
  }
}
