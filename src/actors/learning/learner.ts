import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import type { BlobRef } from '../../events/blobs.ts';
import type { Entry } from '../../events/event.ts';
import { Follower } from '../../events/follower.ts';
import type { Home } from '../../events/home.ts';
import type { ChoiceRequest } from '../../events/schemas/choices.ts';
import type { Role } from '../../events/schemas/common.ts';
import type { LearningSettings } from '../../events/schemas/settings.ts';
import type { Embedder } from '../../model/model.ts';
import { choose } from '../../projections/networks/choose.ts';
import { roleDigests } from '../../projections/networks/digest.ts';
import { indexStatements } from '../../projections/networks/neighbours.ts';
import { type Networks, networksProjection, untrainedProjection } from '../../projections/networks/networks.ts';
import {
  changeSettings,
  policies,
  type PolicyName,
  type SettingsChanges,
} from '../../projections/networks/policies.ts';
import { libraryChanges, readLibrary, skillFoldersOf } from './library.ts';
import { namedNetworks } from './named-networks.ts';
import { embedMissing } from './vectors.ts';

export interface LearnerOptions {
  policy?: PolicyName;
  /** Departures from the policy. */
  settings?: SettingsChanges;
  /** What the Solver earns: ΔR (the default), or R_with. */
  reward?: 'difference' | 'absolute';
  /** A checkpoint or other named set to choose with, instead of the home's own networks. */
  networks?: string;
  /** The roles that use what was learned (default: all). The others choose as if untrained. */
  trained?: Role[];
  /** Without one, similarity is lexical. */
  embedder?: Embedder;
  /** Default: the shipped skills, then the home's own. */
  skillFolders?: string[];
}

export function settingsFor({ policy = 'default', settings, reward }: LearnerOptions): LearningSettings {
  const changed = changeSettings(policies[policy], settings);
  return reward === 'absolute' ? changeSettings(changed, { rewards: { baselineWeight: 0 } }) : changed;
}

/** A set of weights to choose with. */
interface Source {
  follower: Follower<Networks>;
  name?: string;
  position?: number;
}

/** Makes a home's choices. It learns by following the log, so it sees every process's outcomes. */
export class Learner {
  readonly settings: LearningSettings;
  private readonly live: Follower<Networks>;
  private readonly trained: Source;
  private untrained?: Source;
  /** Runs that start together would otherwise each pay for the same vectors. */
  private readonly embedding = pLimit(1);
  private readonly blob = (ref: BlobRef): string => this.home.blobs.read(ref);

  private constructor(
    private readonly home: Home,
    private readonly options: LearnerOptions,
  ) {
    this.settings = settingsFor(options);
    this.live = new Follower(home, networksProjection);
    this.live.catchUp();
    this.trained = { follower: this.live };
    if (options.networks === undefined) return;
    const { projection, position } = namedNetworks(this.live.state, options.networks);
    this.trained = { follower: new Follower(home, projection), name: options.networks, position };
  }

  /** Folds the log from its snapshot, and logs whatever has changed in the library and the settings. */
  static async open(home: Home, options: LearnerOptions = {}): Promise<Learner> {
    const learner = new Learner(home, options);
    const library = readLibrary(options.skillFolders ?? skillFoldersOf(home), learner.live.state);
    await pLimit(16).map(library.newCards.values(), (card) => home.blobs.put(card));
    await learner.append((networks) => libraryChanges(library, networks));
    return learner;
  }

  /** Draws, and appends `ItemsChosen` or `SkillsRouted`, under one lock. */
  async choose({
    run,
    id,
    seed,
    request,
    signal,
  }: {
    run: string;
    id: string;
    seed: number;
    request: ChoiceRequest;
    signal?: AbortSignal;
  }): Promise<void> {
    const { follower, name, position } = this.sourceFor(request.of === 'items' ? request.role : 'solver');
    const { embedder } = this.options;
    // The slow work comes first, so that other processes do not wait for it.
    follower.catchUp();
    if (request.of === 'skills' && embedder)
      await this.embedding(() => this.embed(embedder, follower, request.statement, signal));
    else if (request.of === 'skills') indexStatements(follower.state.graph, this.blob);
    await this.append(() => {
      const networks = follower.catchUp();
      const provenance = { seed, position: position ?? follower.cursor.seq, networks: name };
      const chooser = { networks, settings: this.settings, blob: this.blob, model: embedder?.model };
      return [{ ...choose(chooser, request, provenance), run, id }];
    });
  }

  /** Appends what `decide` makes of the home's networks after event `position`. Nothing comes between the two. */
  async append(decide: (networks: Networks, position: number) => Entry[]): Promise<void> {
    await this.home.log.append(() => {
      const networks = this.live.catchUp();
      const entries = decide(networks, this.live.cursor.seq);
      // Another process may be using other settings, so every append checks.
      if (isDeepStrictEqual(networks.settings, this.settings)) return entries;
      return [{ type: 'LearningConfigured', data: this.settings }, ...entries];
    });
  }

  /** Names the networks as they stand. A name used again moves. */
  checkpoint(name: string): Promise<void> {
    return this.append((_, position) => [{ type: 'CheckpointNamed', data: { name, position } }]);
  }

  /** The home's own networks, up to date. */
  networks(): Networks {
    return this.live.catchUp();
  }

  digests(): Record<Role, string> {
    return roleDigests(this.networks());
  }

  async close(): Promise<void> {
    for (const follower of new Set([this.live, this.trained.follower, this.untrained?.follower ?? this.live])) {
      indexStatements(follower.catchUp().graph, this.blob);
      await follower.save();
    }
  }

  private sourceFor(role: Role): Source {
    if (this.options.trained?.includes(role) ?? true) return this.trained;
    return (this.untrained ??= { follower: new Follower(this.home, untrainedProjection), name: 'untrained' });
  }

  private async embed(
    embedder: Embedder,
    follower: Follower<Networks>,
    statement: BlobRef,
    signal?: AbortSignal,
  ): Promise<void> {
    const blobs = { read: this.blob, put: (text: string) => this.home.blobs.put(text) };
    for await (const entries of embedMissing(embedder, follower.catchUp().graph, [statement], blobs, signal)) {
      await this.home.log.append(entries);
    }
  }
}
