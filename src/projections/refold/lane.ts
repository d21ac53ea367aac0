import type { Logged } from '../../events/event.ts';
import { largest } from '../../similarity/nearest.ts';
import { addRun, noProgress } from '../history/progress.ts';
import type { Credit } from '../networks/ledger.ts';
import { keepLargest } from './difference.ts';
import { endsRun } from '../networks/earnings.ts';
import { Refolding } from './refolding.ts';
import type { RewardTable } from './reward-table.ts';
import { departs, type Variation } from './variation.ts';

/** A routing whose best skills, as many as fill a slate, would have been others. */
export interface RoutingChange {
  run: string;
  problemId: string;
  gained: string[];
  lost: string[];
}

export interface Rerouting {
  compared: number;
  differing: number;
  /** The mean share of the best skills that would have been others. */
  share: number;
  /** Those with the most skills changed. */
  largest: RoutingChange[];
}

/** One variation of a replay: its fold, and what it notices on the way. Only the networks grow with the log. */
export class Lane {
  readonly refolding: Refolding;
  readonly progress = noProgress();
  readonly rerouting: Rerouting = { compared: 0, differing: 0, share: 0, largest: [] };
  private readonly errors = { squares: 0, count: 0 };
  private readonly comparesRoutings: boolean;
  /** Of unfinished runs. A simulated run names its problem only at its end. */
  private readonly problemIds = new Map<string, string>();

  constructor(
    variation: Variation,
    private readonly top: number,
    table?: RewardTable,
  ) {
    this.refolding = new Refolding(variation, { table, onCredit: (credit) => this.noteError(credit) });
    this.comparesRoutings = departs(variation);
  }

  /** The root mean square of reward minus prediction, with each prediction made before its reward was known. */
  get predictionError(): number | null {
    return this.errors.count === 0 ? null : Math.sqrt(this.errors.squares / this.errors.count);
  }

  learn(event: Logged): void {
    const { run = '' } = event;
    if (event.type === 'RunStarted') this.problemIds.set(run, event.data.problemId);
    if (endsRun(event)) {
      addRun(this.progress, this.refolding.earningsOf(run), event.seq);
      this.problemIds.delete(run);
    }
    if (event.type === 'RunSimulated') {
      for (const change of this.rerouting.largest) if (change.run === run) change.problemId = event.data.problemId;
    }
    this.refolding.learn(event);
    if (event.type === 'SkillsRouted' && this.comparesRoutings && !event.data.networks) this.compare(event);
  }

  private noteError({ outcome, choice, item, before, after }: Credit): void {
    const pending = this.refolding.networks.runs.get(outcome.run ?? '')?.choices.get(choice);
    const gradient = pending?.items.find((chosen) => chosen.item.id === item);
    if (!gradient || before !== undefined || after === undefined) return;
    this.errors.squares += (after - gradient.prediction) ** 2;
    this.errors.count++;
  }

  private compare({ run = '', id: choice = '', data: routed }: Logged<'SkillsRouted'>): void {
    const { graph, runs } = this.refolding.networks;
    const size = routed.draws.length;
    const logged = routed.pool.slice(0, size).map(({ id }) => id);
    const scores = runs.get(run)?.choices.get(choice)?.slate?.scores ?? [];
    const best = largest(scores, size).map((skill) => graph.skills[skill]!.id);
    const lost = logged.filter((id) => !best.includes(id));
    const { rerouting } = this;
    rerouting.share += (lost.length / (size || 1) - rerouting.share) / ++rerouting.compared;
    if (lost.length === 0) return;
    rerouting.differing++;
    const change = {
      run,
      problemId: this.problemIds.get(run) ?? '',
      gained: best.filter((id) => !logged.includes(id)),
      lost,
    };
    keepLargest(rerouting.largest, change, (kept) => kept.lost.length, this.top);
  }
}
