import { Button, TextField } from '@radix-ui/themes';
import type { FormEvent, ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { Overview } from '../../../lab/overview.ts';
import type { Replay } from '../../../lab/replay.ts';
import { useAnswer } from '../data.ts';
import { queryOf, useQuery } from '../location.ts';
import { Empty, Loaded, Panel } from '../parts/frame.tsx';
import { RefoldResult } from './refold-result.tsx';

const mainFields: Record<string, string> = {
  rate: 'Rate of the skill graph',
  alpha: 'Rate of the bandits, α',
  baselineWeight: 'Baseline: 1 is ΔR, 0 is R_with',
};

export function Refold({ settings, progress }: Overview): ReactNode {
  const [path, navigate] = useLocation();
  const { values } = useQuery();
  const inForce: Record<string, number> = { rate: settings.rate, alpha: settings.alpha, ...settings.rewards };
  const names = Object.keys(inForce);
  const changes = queryOf(Object.fromEntries(names.map((name) => [name, values[name]])));
  const asked = useAnswer<Replay>(changes ? `/api/refold${changes}` : null);

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const next = queryOf(Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>);
    const isSame = next.split(/[?&]/).sort().join() === changes.split(/[?&]/).sort().join();
    if (isSame) void asked.mutate();
    else navigate(path + next);
  }

  const field = (name: string): ReactNode => (
    <label key={name}>
      {mainFields[name] ?? name}
      <TextField.Root
        name={name}
        type="number"
        step="any"
        placeholder={String(inForce[name])}
        defaultValue={values[name]}
      />
    </label>
  );
  const constants = names.filter((name) => !(name in mainFields));
  return (
    <>
      <Panel title="What would the same runs teach at another rate, or with another reward?">
        <form key={changes} className="stack" onSubmit={submit}>
          <div className="fields">
            {Object.keys(mainFields).map(field)}
            <Button disabled={asked.isValidating}>{asked.isValidating ? 'Folding…' : 'Refold'}</Button>
          </div>
          <details open={constants.some((name) => values[name])}>
            <summary>The other constants of the reward</summary>
            <div className="fields">{constants.map(field)}</div>
          </details>
        </form>
      </Panel>
      {changes ? (
        <Loaded from={asked}>{(replay) => <RefoldResult replay={replay} live={progress} />}</Loaded>
      ) : (
        <Empty title="Change a value, and refold">
          An empty field stays as logged. No model is called, and nothing is kept.
        </Empty>
      )}
    </>
  );
}
