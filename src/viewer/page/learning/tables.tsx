import type { ReactNode } from 'react';
import { counted } from '../../../counted.ts';
import type { Role } from '../../../events/schemas/common.ts';
import type { ItemSummary, NetworksSummary } from '../../../projections/networks/summary.ts';
import { decimal, whole } from '../format.ts';
import { DataTable, numeric, signedColumn } from '../parts/data-table.tsx';
import { Panel } from '../parts/frame.tsx';
import { Mark, Tags } from '../parts/marks.tsx';
import { WeightLink } from '../why/weight-dialog.tsx';

export function Skills({ skills }: { skills: NetworksSummary['graph']['skills'] }): ReactNode {
  return (
    <Panel>
      <DataTable
        label="Skills"
        rows={skills}
        textOf={({ id, title, tags }) => [id, title, ...tags].join(' ')}
        columns={[
          {
            title: 'Skill',
            key: ({ id }) => id,
            cell: ({ id }) => <WeightLink weight={{ of: 'standing', skill: id }}>{id}</WeightLink>,
          },
          { title: 'Title', cell: ({ title }) => title },
          { title: 'Tags', cell: ({ tags }) => <Tags tags={tags} /> },
          numeric('Offers', 'offers', whole),
          signedColumn('Worth', 'worth'),
          numeric('Standing', 'standing', decimal),
          numeric('Weight of links', 'weight', decimal),
        ]}
      />
    </Panel>
  );
}

export type RoleItem = ItemSummary & { role: Role };

export function Items({ items }: { items: RoleItem[] }): ReactNode {
  return (
    <Panel>
      <DataTable
        label="Items"
        rows={items}
        pageSize={40}
        textOf={({ id, role, kind, text }) => [id, role, kind, text].join(' ')}
        columns={[
          { title: 'Role', key: ({ role }) => role, cell: ({ role }) => <Mark word={role} /> },
          { title: 'Kind', key: ({ kind }) => kind, cell: ({ kind }) => kind },
          {
            title: 'Item',
            key: ({ id }) => id,
            cell: ({ id, role }) => (
              <WeightLink className="unbroken" weight={{ of: 'item', role, item: id }}>
                {id}
              </WeightLink>
            ),
          },
          {
            title: 'Text',
            cell: ({ text, failures }) => (
              <span className="quiet">
                {text} {failures > 0 && <Tags tags={[`from ${counted(failures, 'failure')}`]} />}
              </span>
            ),
          },
          numeric('Uses', 'uses', whole),
          signedColumn('Mean reward', 'meanReward'),
          signedColumn('Bias', 'bias'),
        ]}
      />
    </Panel>
  );
}
