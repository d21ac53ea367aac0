import { counted } from '../../counted.ts';
import type { BatchOptions } from '../../lab/batch/runner.ts';
import { caveatsOf } from '../../lab/report/report-sections.ts';
import { costText, duration, spendText, titleOf } from '../../lab/report/wording.ts';
import type { Batch, Slot } from '../../projections/batch/batches.ts';
import { reportOf } from '../../projections/batch/report.ts';
import { problemResultOf } from '../../projections/batch/results.ts';
import { type BatchSummary, summaryOf } from '../../projections/batch/summary.ts';
import { narrate } from '../../projections/run/narration.ts';
import type { CommonOptions } from '../command.ts';
import { openDisplay } from '../live-display.ts';

const frameMs = 1000;

function standing(summary: BatchSummary, seconds = summary.seconds): string {
  const { problems, pending, passed, passAt1, remaining: left } = summary;
  const outlook = left && `; about ${duration(left.seconds)}${left.cost ? ` and ${costText(left.cost)}` : ''} to go`;
  const score = passAt1 === null ? '' : `, ${passed} passed`;
  return `${problems} of ${problems + pending}${score}; ${spendText(summary)}, ${duration(seconds)}${outlook ?? ''}`;
}

function outcomeOf(slot: Slot, { start }: Batch): string {
  const { status, verdict, checkedVerdict, reason, seconds } = problemResultOf(slot);
  if (!slot.score) return `fault: ${reason}`;
  if (start.kind === 'diagnose') {
    const { programs } = slot.score;
    return `${programs.filter(({ rejectedBy }) => rejectedBy).length} of ${counted(programs.length, 'submission')} rejected`;
  }
  const checked = checkedVerdict === verdict ? '' : ` (${checkedVerdict} under the Oracle)`;
  const hidden = verdict === 'none' ? 'no program, ' : slot.hiddenTests > 0 ? `${verdict}${checked}, ` : '';
  return `${hidden}${status}, ${duration(seconds)}`;
}

/** A line per problem on stderr. On a terminal, a panel under the lines shows the runs at work and the totals. */
export async function showBatchProgress(
  first: Batch,
  options: CommonOptions,
): Promise<Pick<BatchOptions, 'onProblem' | 'onEvent' | 'onNotice'> & { close: () => void }> {
  const report = reportOf(first);
  const began = Date.now();
  const atWork = new Map<string, string>();
  let batch = first;
  let totalledAt = 0;
  const { isLive, print, close } = await openDisplay(options, frameMs, () => {
    const { columns, rows } = process.stderr;
    const lanes = [...atWork].map(([id, remark]) => `  ${id}  ${remark}`.replaceAll('\n', ' ').slice(0, columns - 1));
    const totals = standing(summaryOf(batch), report.seconds + (Date.now() - began) / 1000);
    return ['', ...lanes.slice(0, rows - 4), totals].join('\n');
  });
  print(`${titleOf(report)}: ${counted(report.pending, 'problem')} to go`);
  for (const caveat of caveatsOf(report)) print(`note: ${caveat}`);

  return {
    onProblem(slot, now, news) {
      batch = now;
      if (news === 'begun') return void atWork.set(slot.id, 'starting');
      atWork.delete(slot.id);
      // Totals take a pass over the whole batch, so problems that end in quick succession share them.
      const isDue = !isLive && Date.now() - totalledAt >= frameMs;
      print(`${slot.id}: ${outcomeOf(slot, batch)}${isDue ? `  [${standing(summaryOf(batch))}]` : ''}`);
      if (isDue) totalledAt = Date.now();
    },
    onEvent(event, state) {
      const remark = isLive && narrate(event, state);
      if (remark) atWork.set(state.start.problemId, `${remark.role}: ${remark.text}`);
    },
    onNotice: (text) => print(`note: ${text}`),
    close,
  };
}
