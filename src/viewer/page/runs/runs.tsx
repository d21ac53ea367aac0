import { Cross2Icon, MagnifyingGlassIcon } from '@radix-ui/react-icons';
import { Button, Kbd, Select, TextField } from '@radix-ui/themes';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Link } from 'wouter';
import type { FoundRuns } from '../../../projections/run/search.ts';
import { useAnswer } from '../data.ts';
import { capitalised, whole } from '../format.ts';
import { queryOf, useQuery, useTitle } from '../location.ts';
import { Choice, Empty, Loaded } from '../parts/frame.tsx';
import { RunList, rowsAsked } from './run-list.tsx';

const statuses = ['verified', 'unverified', 'failed', 'stopped', 'unfinished'] as const;

function Search(): ReactNode {
  const { values, set } = useQuery();
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    function focusOnSlash(event: KeyboardEvent): void {
      if (event.key !== '/' || event.target === field.current) return;
      event.preventDefault();
      field.current?.select();
    }
    addEventListener('keydown', focusOnSlash);
    return () => removeEventListener('keydown', focusOnSlash);
  }, []);
  return (
    <TextField.Root
      ref={field}
      className="grow"
      type="search"
      aria-label="Search runs"
      placeholder="Search by title, problem or run"
      value={values.q ?? ''}
      onChange={({ target }) => set({ q: target.value })}
    >
      <TextField.Slot>
        <MagnifyingGlassIcon />
      </TextField.Slot>
      <TextField.Slot>
        <Kbd size="1">/</Kbd>
      </TextField.Slot>
    </TextField.Root>
  );
}

function Filters({ byStatus }: Pick<FoundRuns, 'byStatus'>): ReactNode {
  const { values, set } = useQuery();
  const counts = { all: Object.values(byStatus).reduce((sum, count) => sum + count, 0), ...byStatus };
  const options = (['all', ...statuses] as const).map((name): [string, ReactNode] => [
    name,
    <>
      {capitalised(name)} <span className="quiet">{whole(counts[name] ?? 0)}</span>
    </>,
  ]);
  const chooser = (name: string) => (value: string) => set({ [name]: value === 'all' ? null : value });
  return (
    <div className="row">
      <Search />
      {values.batch && (
        <Button variant="soft" onClick={() => set({ batch: null })}>
          Batch {values.batch} <Cross2Icon />
        </Button>
      )}
      <Choice
        label="Status"
        size="2"
        options={Object.fromEntries(options)}
        value={values.status ?? 'all'}
        onChange={chooser('status')}
      />
      <Select.Root value={values.goal ?? 'all'} onValueChange={chooser('goal')}>
        <Select.Trigger aria-label="Command" />
        <Select.Content position="popper">
          <Select.Item value="all">Any command</Select.Item>
          {['solve', 'hack', 'tests'].map((goal) => (
            <Select.Item key={goal} value={goal}>
              {goal}
            </Select.Item>
          ))}
        </Select.Content>
      </Select.Root>
    </div>
  );
}

const firstSteps = {
  'solvita solve problem.md': 'solves a problem with your model',
  'solvita hack problem.md mine.cpp': 'looks for an input that breaks your program',
  'solvita demo --home demo && solvita view --home demo': 'needs no model and no key',
};

export function Runs(): ReactNode {
  useTitle('Runs');
  const { q, status, goal, batch, sort, order } = useQuery().values;
  const conditions = { q, status, goal, batch, sort, order };
  const search = queryOf(conditions);
  const [offset, setOffset] = useState(0);
  const address = `/api/runs${queryOf({ ...conditions, offset, limit: rowsAsked })}`;
  return (
    <Loaded from={useAnswer<FoundRuns>(address, { keepPreviousData: true })}>
      {(found) =>
        found.total === 0 ? (
          <Empty title="No runs yet" commands={firstSteps}>
            They appear here as they start. Simulated ones show under <Link href="/learning">Learning</Link>.
          </Empty>
        ) : (
          <div className="stack filling">
            <h1>Runs</h1>
            <Filters byStatus={found.byStatus} />
            <RunList key={search} search={search} found={found} onOffset={setOffset} />
          </div>
        )
      }
    </Loaded>
  );
}
