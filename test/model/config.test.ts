import { Command } from 'commander';
import { expect, test } from 'vitest';
import { withModelOptions } from '../../src/cli/model-options.ts';
import { Fault, UsageError } from '../../src/errors.ts';
import { describeModels, hasPrices, loadEmbeddingsConfig, loadModelConfig } from '../../src/model/config.ts';
import { tempFolder } from '../support/folders.ts';

const key = 'sk-general-0123';
const usual = { OPENAI_API_KEY: key, SOLVITA_MODEL: 'env' };
const load = (env: Record<string, string>, file = '', args = '') =>
  loadModelConfig({
    flags: withModelOptions(new Command()).parse(args.split(' ').filter(Boolean), { from: 'user' }).opts(),
    env,
    home: tempFolder({ 'config.yaml': file }),
  });
const models = (config: ReturnType<typeof load>) => Object.values(config.roles).map(({ model }) => model);

test('flags beat variables, which beat the file', () => {
  const file = 'model: file\nroles: {solver: {model: own}, oracle: {model: own}}';
  expect(models(load({ OPENAI_API_KEY: key }, file))).toEqual(['file', 'own', 'own', 'file']);
  expect(models(load({ ...usual, SOLVITA_ORACLE_MODEL: 'role' }, file))).toEqual(['env', 'own', 'role', 'env']);
  expect(models(load(usual, file, '--model flag --hacker-model sly'))).toEqual(['flag', 'flag', 'flag', 'sly']);
});

test('every option reaches the config', () => {
  const args =
    '--base-url http://a.test/v1 --price-in 0 --price-out 2 --max-output-tokens 9 --temperature 0 --reasoning-effort low --call-minutes 3 --retries 0 --embeddings-model e';
  expect(load(usual, 'temperature: 1', args)).toMatchObject({
    roles: {
      solver: {
        address: { url: 'http://a.test/v1' },
        prices: { prompt: 0, completion: 2 },
        maxOutputTokens: 9,
        temperature: 0,
        reasoningEffort: 'low',
        callMinutes: 3,
        retries: 0,
      },
    },
    embeddings: { model: 'e' },
  });
});

test('a key goes only to the host that it is for', () => {
  const file =
    'baseUrl: http://a.test\napiKeyEnv: A\nroles: {solver: {baseUrl: http://b.test}, oracle: {baseUrl: http://c.test, apiKeyEnv: C}}';
  const keys = (env: object) =>
    Object.values(load({ ...usual, A: 'a', C: 'c', ...env }, file).roles).map(({ address }) => address.key);
  expect(keys({})).toEqual(['a', undefined, 'c', 'a']);
  expect(keys({ OPENAI_BASE_URL: 'http://d.test' })).toEqual([key, undefined, 'c', key]);
});

test.each([
  [{ OPENAI_API_KEY: key }, '', Fault, /SOLVITA_MODEL/],
  [{ SOLVITA_MODEL: 'm', OPENAI_API_KEY: ' ' }, '', Fault, /Set OPENAI_API_KEY/],
  [{ ...usual, AZURE_OPENAI_ENDPOINT: 'https://a.test' }, '', Fault, /Set AZURE_OPENAI_API_KEY/],
  [usual, 'baseUrl: http://a.test\napiKeyEnv: MINE', Fault, /Set MINE/],
  [{ ...usual, OPENAI_API_KEY: `${key}\nx` }, '', Fault, /line break/],
  [{ ...usual, OPENAI_BASE_URL: 'localhost:8080' }, '', UsageError, /http:\/\//],
  [usual, 'modle: x', UsageError, /modle/],
  [usual, 'roles: {solvr: {}}', UsageError, /solvr/],
  [usual, 'priceIn: 1', UsageError, /both prices/],
  [usual, `apiKey: ${key}`, UsageError, /environment variable/],
  [usual, `apiKeyEnv: ${key}`, UsageError, /environment variable/],
  [usual, `baseUrl: http://a.test?key=${key}`, UsageError, /credential/],
  [usual, `model: m\napiKey: "${key}`, UsageError, /line 2/],
])('%j with %j says what to do, without the key', (env, file, kind, message) => {
  expect(() => load(env, file)).toThrow(kind);
  expect(() => load(env, file)).toThrow(message);
  expect(() => load(env, file)).not.toThrow(key);
});

test('a named file must exist, and may be JSON as Windows saves it', () => {
  const text = '\ufeff{\r\n\t"embeddings": {"model": "e"}\r\n}';
  const home = tempFolder({ 'c.json': text, 'wide.json': Buffer.from(text, 'utf16le') });
  const read = (name: string) =>
    loadEmbeddingsConfig({ flags: { config: `${home}/${name}` }, env: { OPENAI_API_KEY: key }, home });
  expect(read('c.json').embeddings?.model).toBe('e');
  expect(read('wide.json').embeddings?.model).toBe('e');
  expect(() => read('none.json')).toThrow(UsageError);
});

test('the description groups roles, and prices count only if all have them', () => {
  const file = 'roles: {solver: {priceIn: 1, priceOut: 2}}';
  const config = load({ ...usual, OPENAI_BASE_URL: 'http://a.test/v1?key=secret' }, file);
  expect(describeModels(config)).toEqual([
    'planner, oracle, hacker: env at http://a.test/v1 (key from OPENAI_API_KEY)',
    'solver: env at http://a.test/v1 (key from OPENAI_API_KEY, 1 in and 2 out per million tokens)',
  ]);
  expect(hasPrices(config)).toBe(false);
  expect(hasPrices(load(usual, file, '--price-in 1 --price-out 1'))).toBe(true);
});
