import type { ReactNode } from 'react';
import type { Mover } from '../../../lab/why/movers.ts';
import { DataTable, signedColumn } from '../parts/data-table.tsx';
import { RunLink } from '../parts/marks.tsx';

export function Movers({ movers }: { movers: Mover[] }): ReactNode {
  if (movers.length === 0) return <p className="quiet">No reward has moved it.</p>;
  return (
    <DataTable
      label="The runs that moved it most"
      rows={movers}
      columns={[
        { title: 'Run', cell: ({ run }) => <RunLink run={run} view="why" /> },
        { title: 'Problem', cell: ({ problemId }) => problemId },
        signedColumn('Reward', 'reward'),
        signedColumn('Change', 'change'),
      ]}
    />
  );
}
