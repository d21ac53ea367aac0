import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { parseDocument } from 'yaml';
import { messageOf, UsageError } from '../errors.ts';
import { Role } from '../events/schemas/common.ts';
import { readText } from '../problems/files/text.ts';
import { carriesCredentials } from './address.ts';

const keysStayOut = 'keep the key in an environment variable, and give the name of that variable as apiKeyEnv';

const place = {
  model: z.string().trim().min(1),
  baseUrl: z.string().refine((url) => !carriesCredentials(url), `the URL holds a credential: ${keysStayOut}`),
  apiKeyEnv: z.string().regex(/^[A-Z_][A-Z0-9_]*$/, `expected a name in capitals, such as MY_API_KEY: ${keysStayOut}`),
  apiKey: z.never(keysStayOut),
};

const Section = z
  .strictObject({
    ...place,
    priceIn: z.number().nonnegative(),
    priceOut: z.number().nonnegative(),
    temperature: z.number().nonnegative(),
    maxOutputTokens: z.int().positive(),
    reasoningEffort: z.string().min(1),
    callMinutes: z.number().positive(),
    retries: z.int().nonnegative(),
  })
  .partial();
export type Section = z.infer<typeof Section>;

const ConfigFile = Section.extend({
  roles: z.partialRecord(Role, Section).nullish(),
  embeddings: z
    .strictObject({ ...place, maxInputBytes: z.int().min(4) })
    .partial()
    .nullish(),
});
export type ConfigFile = z.infer<typeof ConfigFile>;

/** The named file, or else the home's config.yaml if there is one. Errors never quote the file, which may hold a key by mistake. */
export function readConfigFile(named: string | undefined, home: string): ConfigFile {
  const path = named ?? join(home, 'config.yaml');
  if (named === undefined && !existsSync(path)) return {};
  const text = readText(path);
  let content: unknown;
  try {
    const document = parseDocument(text, { logLevel: 'silent' });
    const [error] = document.errors;
    if (error) throw new Error(`line ${error.linePos?.[0].line} is not valid YAML or JSON (${error.code})`);
    content = document.toJS();
  } catch (error) {
    throw new UsageError(`Cannot read the config file ${path}: ${messageOf(error)}`);
  }
  const parsed = ConfigFile.safeParse(content ?? {});
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map((issue) => [toDotPath(issue.path), issue.message].filter(Boolean));
  throw new UsageError(`Bad config file ${path}: ${faults.map((fault) => fault.join(': ')).join('; ')}`);
}
