import { Fault, UsageError } from '../errors.ts';
import { Role } from '../events/schemas/common.ts';
import { type Address, addressOf, isAzure, openAiUrl, parseBaseUrl } from './address.ts';
import { type ConfigFile, readConfigFile, type Section } from './config-file.ts';
import type { ModelFlags } from './model.ts';

export interface Target {
  model: string;
  address: Address;
  callMinutes: number;
  retries: number;
}

export interface RoleConfig extends Target {
  temperature: number;
  maxOutputTokens: number;
  reasoningEffort: string | undefined;
  /** Per million tokens. */
  prices: { prompt: number; completion: number } | undefined;
}

export interface EmbeddingsConfig extends Target {
  maxInputBytes: number;
}

/** Holds keys: never log it. `describeModels` gives what may be shown. */
export interface ModelConfig {
  roles: Record<Role, RoleConfig>;
  embeddings: EmbeddingsConfig | undefined;
}

interface Sources {
  flags: ModelFlags;
  env: Record<string, string | undefined>;
  home: string;
}

interface Layers {
  flags: ModelFlags;
  variable: (name: string) => string | undefined;
  file: ConfigFile;
}

interface Place {
  url: URL;
  azure: boolean;
  keyVariable: string | undefined;
  /** The user named the variable, so it has to be set. */
  named: boolean;
}

// The embeddings API takes 8,192 tokens per text, and a token is at least a byte.
const defaults = { temperature: 0.1, maxOutputTokens: 16_384, callMinutes: 20, retries: 5, maxInputBytes: 8_191 };

/** Only the roles in `hosted` need a model. The others, which make no call here, share the first one's. */
export function loadModelConfig(sources: Sources, hosted: readonly Role[] = Role.options): ModelConfig {
  const layers = layersOf(sources);
  const configOf = (role: Role): RoleConfig => roleConfig(hosted.includes(role) ? role : (hosted[0] ?? role), layers);
  const roles = Object.fromEntries(Role.options.map((role) => [role, configOf(role)]));
  return { roles: roles as ModelConfig['roles'], embeddings: embeddingsConfig(layers) };
}

/** For commands that compare problems but call no chat model. */
export function loadEmbeddingsConfig(sources: Sources): Pick<ModelConfig, 'embeddings'> {
  return { embeddings: embeddingsConfig(layersOf(sources)) };
}

export function hasPrices(config: ModelConfig): boolean {
  return Object.values(config.roles).every((role) => role.prices !== undefined);
}

/** One line per model in use, without secrets. */
export function describeModels(config: ModelConfig, hosted: readonly Role[] = Role.options): string[] {
  const users = new Map<string, string[]>();
  for (const user of [...hosted, 'embeddings'] as const) {
    const target: RoleConfig | Target | undefined = user === 'embeddings' ? config.embeddings : config.roles[user];
    if (!target) continue;
    const { url, key, keyVariable, login } = target.address;
    const prices = 'prices' in target ? target.prices : undefined;
    const access = key ? `key from ${keyVariable}` : login ? 'login from the URL' : 'no key';
    const cost = prices ? `, ${prices.prompt} in and ${prices.completion} out per million tokens` : '';
    const line = `${target.model} at ${url} (${access}${cost})`;
    users.set(line, [...(users.get(line) ?? []), user]);
  }
  return [...users].map(([line, names]) => `${names.join(', ')}: ${line}`);
}

function layersOf({ flags, env, home }: Sources): Layers {
  return { flags, variable: (name) => env[name]?.trim() || undefined, file: readConfigFile(flags.config, home) };
}

function roleConfig(role: Role, layers: Layers): RoleConfig {
  const { flags, variable, file } = layers;
  const section = file.roles?.[role] ?? {};
  const general = variable('SOLVITA_MODEL') ?? file.model ?? variable('AZURE_OPENAI_DEPLOYMENT');
  const roleModel = flags[`${role}Model`];
  const model =
    roleModel || flags.model || (variable(`SOLVITA_${role.toUpperCase()}_MODEL`) ?? section.model ?? general);
  if (model === undefined)
    throw new Fault(
      `No model is set for the ${role}. Set SOLVITA_MODEL, pass --model, or put "model:" in config.yaml in the home.`,
    );
  // --model puts every role on the general endpoint: a section about another model no longer applies.
  const own = !roleModel && flags.model && (section.model ?? model) !== model ? {} : section;
  return {
    ...targetOf(model, own, layers),
    temperature: flags.temperature ?? own.temperature ?? file.temperature ?? defaults.temperature,
    maxOutputTokens: flags.maxOutputTokens ?? own.maxOutputTokens ?? file.maxOutputTokens ?? defaults.maxOutputTokens,
    reasoningEffort: flags.reasoningEffort ?? own.reasoningEffort ?? file.reasoningEffort,
    prices:
      pricesOf(own.priceIn, own.priceOut) ?? pricesOf(flags.priceIn ?? file.priceIn, flags.priceOut ?? file.priceOut),
  };
}

function pricesOf(prompt: number | undefined, completion: number | undefined): RoleConfig['prices'] {
  if (prompt !== undefined && completion !== undefined) return { prompt, completion };
  if (prompt === completion) return undefined;
  throw new UsageError('Give both prices: --price-in and --price-out, or priceIn and priceOut in the config file.');
}

function embeddingsConfig(layers: Layers): EmbeddingsConfig | undefined {
  const own = layers.file.embeddings ?? {};
  const model = layers.flags.embeddingsModel || (layers.variable('SOLVITA_EMBEDDINGS_MODEL') ?? own.model);
  if (model === undefined) return undefined;
  return { ...targetOf(model, own, layers), maxInputBytes: own.maxInputBytes ?? defaults.maxInputBytes };
}

function targetOf(model: string, own: Section, layers: Layers): Target {
  const { flags, variable, file } = layers;
  const { url, azure, keyVariable, named } = placeOf(own, generalPlace(layers));
  const key = keyVariable === undefined ? undefined : variable(keyVariable);
  if (key === undefined && (named || azure || url.origin === new URL(openAiUrl).origin))
    throw new Fault(
      keyVariable === undefined
        ? `No key is set for ${url.origin}. Name its variable as apiKeyEnv, beside that baseUrl in the config file.`
        : `No key is set for ${url.origin}. Set ${keyVariable}, or set OPENAI_BASE_URL to a server that needs none.`,
    );
  if (key !== undefined && /[^ -~]/.test(key))
    throw new Fault(`${keyVariable} holds a line break or another character that no key has. Copy the key again.`);
  const apiVersion = variable('OPENAI_API_VERSION') ?? variable('AZURE_OPENAI_API_VERSION');
  return {
    model,
    address: addressOf(url, model, { key, keyVariable, azure, apiVersion }),
    callMinutes: flags.callMinutes ?? own.callMinutes ?? file.callMinutes ?? defaults.callMinutes,
    retries: flags.retries ?? own.retries ?? file.retries ?? defaults.retries,
  };
}

function generalPlace({ flags, variable, file }: Layers): Place {
  const azureUrl = variable('AZURE_OPENAI_ENDPOINT');
  const text = flags.baseUrl || (variable('OPENAI_BASE_URL') ?? azureUrl ?? file.baseUrl ?? openAiUrl);
  const url = parseBaseUrl(text);
  const azure = text === azureUrl || isAzure(url);
  // The file's key belongs to the file's endpoint, and does not follow an override to another host.
  const isFilesHost = file.baseUrl === undefined || parseBaseUrl(file.baseUrl).origin === url.origin;
  if (file.apiKeyEnv !== undefined && isFilesHost) return { url, azure, keyVariable: file.apiKeyEnv, named: true };
  const usesAzureKey = text === azureUrl || (azure && variable('AZURE_OPENAI_API_KEY') !== undefined);
  return { url, azure, keyVariable: usesAzureKey ? 'AZURE_OPENAI_API_KEY' : 'OPENAI_API_KEY', named: false };
}

/** A section with a host of its own never gets the general key. */
function placeOf(own: Section, general: Place): Place {
  const url = own.baseUrl === undefined ? general.url : parseBaseUrl(own.baseUrl);
  const inherited =
    url.origin === general.url.origin ? general : { azure: isAzure(url), keyVariable: undefined, named: false };
  return { ...inherited, url, ...(own.apiKeyEnv !== undefined && { keyVariable: own.apiKeyEnv, named: true }) };
}
