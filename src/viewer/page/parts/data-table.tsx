import { Button, Table, TextField } from '@radix-ui/themes';
import { type ReactNode, useState } from 'react';
import { whole } from '../format.ts';
import { Signed } from './marks.tsx';

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** Makes the column sortable. */
  key?: (row: Row) => number | string;
  isNumeric?: boolean;
}

export function numeric<Field extends string>(
  title: string,
  field: Field,
  shown: (value: number) => ReactNode,
): Column<Record<Field, number>> {
  return { title, key: (row) => row[field], cell: (row) => shown(row[field]), isNumeric: true };
}

export function signedColumn<Field extends string>(title: string, field: Field): Column<Record<Field, number>> {
  return numeric(title, field, (value) => <Signed value={value} />);
}

export type Order = 'ascending' | 'descending';

export function SortButton(props: { title: string; order?: Order; onSort: (order: Order) => void }): ReactNode {
  const { title, order, onSort } = props;
  return (
    <button className="sort" onClick={() => onSort(order === 'descending' ? 'ascending' : 'descending')}>
      {title}
      {order && <span aria-hidden>{order === 'ascending' ? ' ↑' : ' ↓'}</span>}
    </button>
  );
}

const collator = new Intl.Collator('en', { numeric: true });
const compare = (one: number | string, other: number | string): number =>
  typeof one === 'number' && typeof other === 'number' ? one - other : collator.compare(String(one), String(other));

interface Props<Row> {
  label: string;
  columns: Column<NoInfer<Row>>[];
  rows: Row[];
  /** Gives a long table a filter over this text. */
  textOf?: (row: Row) => string;
  pageSize?: number;
}

export function DataTable<Row>({ label, columns, rows, textOf, pageSize = 25 }: Props<Row>): ReactNode {
  const [sort, setSort] = useState<{ column: number; order: Order }>();
  const [filter, setFilter] = useState('');
  const [limit, setLimit] = useState(pageSize);
  const found = rows.filter((row) => !filter || textOf?.(row).toLowerCase().includes(filter.toLowerCase()));
  const key = sort && columns[sort.column]?.key;
  if (key) found.sort((one, other) => compare(key(one), key(other)) * (sort.order === 'ascending' ? 1 : -1));
  const alignment = ({ isNumeric }: Column<Row>): string | undefined => (isNumeric ? 'numeric' : undefined);

  return (
    <div className="data-table">
      {textOf && rows.length > pageSize && (
        <TextField.Root
          type="search"
          placeholder="Filter…"
          aria-label={`Filter: ${label}`}
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
      )}
      <Table.Root size="1" role="group" aria-label={label}>
        {columns.some(({ title }) => title) && (
          <Table.Header>
            <Table.Row>
              {columns.map((column, at) => {
                const order = sort?.column === at ? sort.order : undefined;
                const onSort = (next: Order): void => setSort({ column: at, order: next });
                return (
                  <Table.ColumnHeaderCell key={at} className={alignment(column)} aria-sort={order}>
                    {column.key && column.title ? (
                      <SortButton {...{ title: column.title, order, onSort }} />
                    ) : (
                      column.title
                    )}
                  </Table.ColumnHeaderCell>
                );
              })}
            </Table.Row>
          </Table.Header>
        )}
        <Table.Body>
          {found.slice(0, limit).map((row, place) => (
            <Table.Row key={place}>
              {columns.map((column, at) => (
                <Table.Cell key={at} className={alignment(column)}>
                  {column.cell(row)}
                </Table.Cell>
              ))}
            </Table.Row>
          ))}
        </Table.Body>
      </Table.Root>
      {found.length > limit && (
        <Button variant="soft" color="gray" size="1" onClick={() => setLimit(limit + 200)}>
          Show more ({whole(found.length - limit)} left)
        </Button>
      )}
    </div>
  );
}
