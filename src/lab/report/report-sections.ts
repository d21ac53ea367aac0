import { counted } from '../../counted.ts';
import { LoopSettings } from '../../events/loop-settings.ts';
import { Role } from '../../events/schemas/common.ts';
import type { Group, Report } from '../../projections/batch/report.ts';
import type { ProblemResult } from '../../projections/batch/results.ts';
import type { Rate } from '../../projections/batch/statistics.ts';
import type { Section } from './section.ts';
import { costText, duration, fraction, percent, points, pValueText, some, span, spendText } from './wording.ts';

function setUp({ sets, settings, frozen, seed, models, ...report }: Report): Section {
  const usual = LoopSettings.parse({});
  const changes = Object.entries(settings.loop)
    .filter(([name, value]) => usual[name as keyof LoopSettings] !== value)
    .map(([name, value]) => `${name} ${value}`);
  const { maxTokens, maxMinutes } = settings.perProblem;
  const roles =
    settings.trained.length === Role.options.length ? '' : `, for the ${settings.trained.join(' and ')} only`;
  const networks = frozen
    ? `${settings.networks ?? "the home's"}, frozen at event ${frozen.position} with digest ${frozen.digest.slice(0, 12)}${roles}`
    : `learning from ${settings.reward === 'absolute' ? 'R_with' : 'ΔR'}`;
  const counts = [
    `${report.problems} scored`,
    report.pending > report.faulted && `${report.pending - report.faulted} to go`,
    report.faulted > 0 && `${report.faulted} with a fault`,
    report.leftOut > 0 && `${report.leftOut} left out`,
    report.badRecords > 0 && `${counted(report.badRecords, 'bad record')} skipped`,
  ];
  const limits = [maxTokens && counted(maxTokens, 'token'), maxMinutes && counted(maxMinutes, 'minute')];
  const rows = [
    ['set', sets.join(', ')],
    ['problems', counts.filter(Boolean).join(', ')],
    ['model', models.join(', ')],
    ['networks', settings.loop.singlePass ? '' : settings.trained.length === 0 ? 'untrained' : networks],
    ['settings', [`policy ${settings.policy}`, ...changes, `seed ${seed}`].join(', ')],
    [settings.isContest ? 'round' : 'limit per problem', limits.filter(Boolean).join(', ')],
    ['checkpoint', settings.checkpoint?.name ?? ''],
  ];
  return { rows: rows.filter(([, value]) => value !== '') };
}

function scores({ scores: all, againstPlain, lists, settings, kind, pending }: Report): Section {
  const row = (name: string, rate: Rate): [string, Rate] => [name, rate];
  const isLoop = !settings.loop.singlePass;
  const rows = [
    row('strict', all.strict),
    (isLoop || lists.differing.length > 0) && row("under the Oracle's checker and validator", all.checked),
    isLoop && row('the plain drafts of the same runs, strict', againstPlain.first),
    lists.trainedOn.length > 0 && row('strict, without those trained on', all.unseen),
    kind === 'eval' &&
      all.ofWholeSet.of > all.strict.of &&
      row('strict, with those left out as failed', all.ofWholeSet),
  ];
  const title = `pass@1${kind === 'train' ? ' while learning' : ''}${pending > 0 ? ', so far' : ''}`;
  const shown = all.strict.of > 0 ? rows.filter((row) => !!row) : [];
  return {
    title,
    header: ['', 'passed', '95% interval'],
    rows: shown.map(([name, rate]) => [name, fraction(rate), span(rate.interval)]),
    estimates: shown.map(([, rate]) => rate),
  };
}

function gain({ againstPlain: test, settings }: Report): Section {
  if (settings.loop.singlePass || test.first.of === 0) return {};
  return {
    text: [
      `The loop solved ${test.onlySecond} that the plain draft failed, and failed ${test.onlyFirst} that it solved: ` +
        `${points(test.difference)} points (${span(test.interval, points)}), ${pValueText(test.pValue)}.`,
    ],
  };
}

function groups(by: string, list: Group[], { settings }: Report): Section {
  const columns = settings.loop.singlePass ? 3 : 4;
  const rows = list.map(({ name, strict, checked }) => [
    name,
    fraction(strict),
    span(strict.interval),
    percent(checked.share),
  ]);
  return {
    title: `By ${by}`,
    estimates: list.map(({ strict }) => strict),
    header: [by, 'strict', '95% interval', 'under the Oracle'].slice(0, columns),
    rows: rows.map((row) => row.slice(0, columns)),
  };
}

function failures({ failures: { byVerdict, byDiagnosis }, repairs }: Report): Section {
  const counts = (tally: Record<string, number>): string =>
    Object.entries(tally)
      .map(([name, count]) => `${count} ${name === 'none' ? 'with no program' : name}`)
      .join(', ');
  const regressions = (rate: Rate): string => (rate.of > 0 ? fraction(rate) : '');
  const rows = [
    ['failed problems, by verdict', counts(byVerdict)],
    ["by their last repair's diagnosis", Object.keys(repairs.byDiagnosis).length > 0 ? counts(byDiagnosis) : ''],
    ['all repairs, by diagnosis', counts(repairs.byDiagnosis)],
    ['patches that broke a passing test', regressions(repairs.patchesRegressed)],
    ['rewrites that broke a passing test', regressions(repairs.rewritesRegressed)],
  ];
  return { title: 'Failures and repairs', rows: rows.filter(([, value]) => value !== '') };
}

function diagnostics({ diagnostics: found, kind, settings }: Report): Section[] {
  const isEmpty = found.stages.every(({ detected, preserved }) => detected.of + preserved.of === 0);
  if (isEmpty || settings.loop.singlePass) return [];
  const names = { samples: 'the samples', oracle: "and the Oracle's suite", hacker: 'and the Hacker' };
  const isOfficial = kind === 'diagnose';
  return [
    {
      title: isOfficial ? 'Submissions against their official verdicts' : "The runs' programs against the hidden tests",
      header: ['judged by', 'wrong ones detected', 'right ones preserved'],
      rows: found.stages.map(({ stage, detected, preserved }) => [
        names[stage],
        fraction(detected),
        fraction(preserved),
      ]),
    },
    {
      title: `Programs that ${isOfficial ? 'are officially accepted' : 'pass the hidden tests'} and that the run rejects`,
      text: [`A stronger test, which another accepted program passes: ${fraction(found.strongerTests)}.`],
      header: ['problem', 'run', 'program', 'rejected by', 'borne out'],
      rows: found.rejected.map(({ id, run, program, stage, borneOut }) => [
        id,
        run ?? '',
        program,
        stage,
        borneOut ? 'yes' : 'no',
      ]),
    },
    {
      title: 'Wrong submissions that got through',
      header: ['problem', 'run', 'program', 'verdict'],
      rows: isOfficial ? found.missed.map(({ id, run, program, verdict }) => [id, run ?? '', program, verdict]) : [],
    },
  ];
}

function listed(report: Report): Section[] {
  const { lists, results } = report;
  const section = (
    title: string,
    ids: string[],
    column: string,
    detail: (result: ProblemResult) => string,
  ): Section => {
    const wanted = new Set(ids);
    const rows = results.filter(({ id }) => wanted.has(id)).map((row) => [row.id, row.run ?? '', detail(row)]);
    return { title, header: ['problem', 'run', column], rows };
  };
  const failure = ({ checkedVerdict, failedTest, message }: ProblemResult): string =>
    `${checkedVerdict === 'undecided' ? '' : `${checkedVerdict} on `}${failedTest}: ${message}`;
  const faulted = results.filter(({ state }) => state === 'faulted').map(({ id }) => id);
  return [
    section('Verified, though a valid hidden test fails', lists.falselyVerified, 'failure', failure),
    section('Failed strictly, and passed under the Oracle', lists.differing, 'why', ({ excuse }) => excuse ?? ''),
    section('Several answers and no checker: counted as failed', lists.undecided, 'mismatch', failure),
    section('Not scored, because of a fault', faulted, 'fault', ({ reason }) => reason ?? ''),
  ];
}

/** What a reader must know before trusting the score. It is also said before anything is spent. */
export function caveatsOf({ lists, results }: Report): string[] {
  const leftOut = results.filter(({ state }) => state === 'left-out');
  const caveats: [string, string[]][] = [
    ...[...new Set(leftOut.map(({ reason }) => reason))].map((why): [string, string[]] => [
      `Left out, since ${why}`,
      leftOut.filter(({ reason }) => reason === why).map(({ id }) => id),
    ]),
    ['The networks learned from these, or from near copies', lists.trainedOn],
    ['A default limit of time or memory applies', lists.withDefaultLimit],
    ['The statement has a picture that the model does not see', lists.withPicture],
    ['Cut short, and scored on the best program so far', lists.cutShort],
  ];
  return caveats.filter(([, ids]) => ids.length > 0).map(([text, ids]) => `${text} (${ids.length}): ${some(ids)}.`);
}

function spending(report: Report): Section {
  const { tokens, perProblem: mean } = report;
  const parts = `${tokens.prompt.toLocaleString('en')} in, ${tokens.completion.toLocaleString('en')} out`;
  const rows = [
    ['in all', `${spendText(report)}, ${duration(report.seconds)}`],
    ['tokens', `${parts}${tokens.complete ? '' : ', and more that the endpoint did not report'}`],
  ];
  if (mean) {
    const cost = mean.cost ? `, cost ${costText(mean.cost)}` : '';
    const used = `${mean.calls.toFixed(1)} calls, ${counted(Math.round(mean.tokens), 'token')}`;
    rows.push(['per problem', `${used}${cost}, ${duration(mean.seconds)}`]);
  }
  return { title: 'Spend', rows };
}

function rounds(report: Report): Section {
  const clock = (seconds: number): string =>
    `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
  return {
    title: 'Rounds',
    header: ['contest', 'solved', 'accepted at (minutes:seconds)'],
    rows: (report.rounds ?? []).map(({ contestId, problems }) => {
      const solves = problems.flatMap(({ index, solvedAtSeconds: at }) => (at === null ? [] : `${index} ${clock(at)}`));
      return [contestId, `${solves.length} of ${problems.length}`, solves.join(', ')];
    }),
  };
}

export function problemsSection({ results }: Report): Section {
  return {
    title: 'Problems',
    header: ['problem', 'rating', 'status', 'strict', 'under the Oracle', 'plain', 'repairs', 'calls', 'time', 'run'],
    rows: results.map((result) => [
      result.id,
      result.rating ?? '',
      result.status ?? result.state,
      result.verdict ?? '',
      result.checkedVerdict ?? '',
      result.plainVerdict ?? '',
      result.repairs,
      result.calls,
      duration(result.seconds),
      result.run ?? '',
    ]),
  };
}

export function reportSections(report: Report): Section[] {
  const isRated = report.results.some(({ rating }) => rating !== null);
  return [
    setUp(report),
    scores(report),
    gain(report),
    rounds(report),
    groups('rating', isRated ? report.byRating : [], report),
    groups('tag', report.byTag, report),
    groups('status', report.settings.loop.singlePass ? [] : report.byStatus, report),
    failures(report),
    ...diagnostics(report),
    ...listed(report),
    { title: 'Caveats', text: caveatsOf(report) },
    spending(report),
  ];
}
