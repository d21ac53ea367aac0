import type { Route } from '../../events/schemas/common.ts';
import type { Lead } from '../../events/schemas/hacker.ts';
import type { RouteFacts } from '../../events/schemas/outcomes.ts';
import { excerpt } from '../../excerpt.ts';
import type { GeneratedInput } from '../../inputs/suite.ts';
import type { Program } from '../../judge/program.ts';
import { Answerer } from '../testing/answerer.ts';
import { isMismatch, shrinkWhile } from '../testing/minimise.ts';
import { referenceFlaw } from '../testing/sanitizers.ts';
import type { Case } from '../testing/stored-tests.ts';
import type { Outcome, TestBed } from '../testing/test-bed.ts';
import type { Weapon } from './arsenal.ts';
import { Growth, type Timing } from './growth.ts';
import { claimOf, type Progress, unfired } from './progress.ts';

export interface Hit {
  failing: Case;
  verdict: Outcome['verdict'];
  weapon: Pick<Weapon, 'name' | 'route' | 'cause'>;
}

/**
 * How far a weapon is fired. A small input counts 1, and a large one 1 per 2,000 characters, up to 40, or up to 8 if it
 * is a scout. Huge inputs and slow programs count more, so that they too leave time for every attack.
 */
export const shots = { opening: 16, usual: 120 };
const weightOf = ({ text, enlarge }: GeneratedInput): number =>
  Math.min(enlarge ? 8 : 40, 1 + Math.floor(text.length / 2000)) + Math.floor(text.length / 200_000);
const msPerShot = 25;

/** There are many scouts, so the reference answers them only if it is quick. */
const scoutPatience = 0.15;

/** Tries inputs on one program until one breaks it. */
export class Hunt {
  readonly leads: Lead[] = [];
  /** The first valid inputs of every weapon, for the sanitizers. */
  private readonly firsts: { input: string; cpuMs: number }[] = [];
  private readonly factsByRoute = new Map<Route, RouteFacts>();
  private readonly progress = new Map<Weapon, Progress>();
  private readonly answerer: Answerer;
  private readonly growth: Growth;

  /** `rival` is another program that passes the tests: a second opinion on inputs too large for the reference. */
  constructor(
    private readonly bed: TestBed,
    private readonly program: Program,
    private rival: Program | undefined,
    private readonly isLate: () => boolean,
  ) {
    this.answerer = new Answerer(bed);
    this.growth = new Growth(bed.limits.timeMs);
  }

  get routes(): RouteFacts[] {
    return [...this.factsByRoute.values()];
  }

  /** The quickest first. */
  get specimens(): string[] {
    return this.firsts.toSorted((a, b) => a.cpuMs - b.cpuMs).map(({ input }) => input);
  }

  facts(route: Route): RouteFacts {
    const facts = this.factsByRoute.get(route) ?? { route, generated: 0, valid: 0, failedCompiles: 0, breaks: [] };
    this.factsByRoute.set(route, facts);
    return facts;
  }

  /**
   * Fires each weapon up to `limit` in all, always the one that has had least time. It can be called again with a higher limit.
   * Each core has one input under way, so little is left to wait for after a hit.
   */
  async fire(weapons: Weapon[], limit: number): Promise<Hit | undefined> {
    const all = weapons.map((weapon) => this.progressOf(weapon));
    const hits: Hit[] = [];
    const lane = async (): Promise<void> => {
      while (hits.length === 0) {
        // The opening shots are fired even late, so that a loaded machine leaves no attack out.
        const due = this.isLate() ? shots.opening : limit;
        const [next] = all
          .filter(({ isSpent, fired }) => !isSpent && fired < due)
          .sort((a, b) => a.lanes - b.lanes || claimOf(a) - claimOf(b));
        if (!next) return;
        const hit = await this.fireOnce(next);
        if (hit) hits.push(hit);
      }
    };
    await Promise.all(Array.from({ length: this.bed.tools.judge.cores }, lane));
    return hits.sort((a, b) => a.failing.input.length - b.failing.input.length)[0];
  }

  /** Judges one valid input against the reference, with time to spare for it. */
  async confirm(input: string, weapon: Hit['weapon']): Promise<Hit | 'passes' | 'unanswered'> {
    const failing = { input, expected: (await this.bed.answer(input, 3)).text };
    const { verdict } = await this.bed.judge(this.program, failing);
    if (verdict !== 'AC') return (await this.believed({ failing, verdict, weapon })) ?? 'unanswered';
    return failing.expected === undefined ? 'unanswered' : 'passes';
  }

  /** The hit, unless it rests on an answer that cannot be believed. The first such is a lead. */
  async believed(hit: Hit): Promise<Hit | undefined> {
    const { input } = hit.failing;
    const report = isMismatch(hit) ? await referenceFlaw(this.bed, input) : undefined;
    if (report === undefined) return hit;
    if (!this.leads.some(({ kind }) => kind === 'reference'))
      this.leads.push({ kind: 'reference', input: excerpt(input, 1000), report });
    return undefined;
  }

  private progressOf(weapon: Weapon): Progress {
    const progress = this.progress.get(weapon) ?? unfired(weapon);
    this.progress.set(weapon, progress);
    return progress;
  }

  private async fireOnce(progress: Progress): Promise<Hit | undefined> {
    const began = performance.now();
    const place = progress.count++;
    progress.lanes++;
    const input = await progress.weapon.next();
    if (!input) progress.isSpent = true;
    const hit = input && (await this.tryAndEnlarge(input, progress, place < (input.size === 'max' ? 1 : 3)));
    progress.lanes--;
    progress.ms += performance.now() - began;
    return hit;
  }

  /** A weapon's first scout is always enlarged once: it may be too small to show anything. */
  private async tryAndEnlarge(first: GeneratedInput, progress: Progress, isFirst: boolean): Promise<Hit | undefined> {
    const scout = await this.try(first, progress);
    if (!scout || 'failing' in scout) return scout;
    if (isFirst) this.firsts.push({ input: first.text, cpuMs: scout.cpuMs });
    if (!isFirst && !this.growth.isSuspicious(scout)) return undefined;

    let smaller = scout;
    for (let input = first.enlarge?.(); input && input.text.length > smaller.length; input = input.enlarge?.()) {
      const larger = await this.try(input, progress);
      if (!larger || 'failing' in larger) return larger;
      if (!this.growth.mayTimeOut(smaller, larger)) {
        if (smaller === scout) this.growth.clear(scout);
        break;
      }
      smaller = larger;
    }
    return undefined;
  }

  /** A hit, or the program's time if it passed. */
  private async try(generated: GeneratedInput, progress: Progress): Promise<Hit | Timing | undefined> {
    const { text: input, size, enlarge, report } = generated;
    const { weapon } = progress;
    const facts = this.facts(weapon.route);
    facts.generated++;
    progress.fired += weightOf(generated);
    if ((await (weapon.isFromSpec ? this.bed.validatorRefusal(input) : this.bed.invalidity(input))) !== undefined) {
      progress.refused++;
      return undefined;
    }
    facts.valid++;

    const { text: expected, cpuMs: referenceMs } = await (enlarge
      ? this.answerer.answer(input, 'scout', scoutPatience)
      : this.answerer.answer(input, size === 'max' ? size : weapon.name + size));
    const opinion = expected ?? (await this.rivalOutput(input));
    const { verdict, cpuMs, memoryKb } = await this.bed.judge(this.program, { input, expected: opinion });
    if (expected === undefined && isMismatch({ verdict })) return this.followDisagreement(input, weapon);
    if (verdict !== 'AC') return this.believed({ failing: { input, expected }, verdict, weapon });

    const { timeMs, memoryMb } = this.bed.limits;
    progress.fired += Math.floor(cpuMs / msPerShot);
    progress.strain = Math.max(progress.strain, cpuMs / timeMs, memoryKb / 1024 / memoryMb);
    report?.({ answer: expected, cpuMs, referenceMs });
    const timing = { length: input.length, cpuMs };
    this.growth.note(timing);
    return timing;
  }

  private async rivalOutput(input: string, rival = this.rival): Promise<string | undefined> {
    const run = rival && (await this.bed.run(rival, { input, limits: this.bed.limits }));
    return run?.status === 'OK' ? run.stdout : undefined;
  }

  /** Shrinks an input on which two fast programs differ, in the hope that the reference can then say which is wrong. */
  private async followDisagreement(input: string, weapon: Weapon): Promise<Hit | undefined> {
    const { rival } = this;
    if (!rival) return undefined;
    this.rival = undefined;
    const outcomeOn = async (text: string): Promise<Outcome> =>
      this.bed.judge(this.program, { input: text, expected: await this.rivalOutput(text, rival) });
    const least = await shrinkWhile(this.bed, input, async (text) => isMismatch(await outcomeOn(text)));
    const ruling = await this.confirm(least, weapon);
    if (typeof ruling === 'object') return ruling;
    if (ruling === 'unanswered') {
      const report = `another program that passes the tests gives a different output, and no brute force finishes. ${(await outcomeOn(least)).message}`;
      this.leads.push({ kind: 'disagreement', input: excerpt(least, 1000), report });
    }
    return undefined;
  }
}
