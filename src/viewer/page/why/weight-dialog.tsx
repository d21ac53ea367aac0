import { Cross2Icon } from '@radix-ui/react-icons';
import { Dialog, IconButton } from '@radix-ui/themes';
import { type ComponentProps, type ReactNode, useRef } from 'react';
import { Link } from 'wouter';
import { counted } from '../../../counted.ts';
import type { Weight, WeightHistory } from '../../../lab/history.ts';
import { useAnswer } from '../data.ts';
import { decimal, significant } from '../format.ts';
import { queryOf, useQuery } from '../location.ts';
import { Chart } from '../parts/chart.tsx';
import { Loaded } from '../parts/frame.tsx';
import { Movers } from './movers.tsx';

type LinkProps = Omit<ComponentProps<'a'>, 'href' | 'ref'> & { weight: Weight; networks?: string | null };

/** Opens a weight's history over the present view. */
export function WeightLink({ weight, networks, ...rest }: LinkProps): ReactNode {
  // Untrained weights have no past of their own, so the home's is shown.
  const query = queryOf({ ...weight, networks: networks === 'untrained' ? null : networks });
  return <Link href={useQuery().hrefWith({ weight: query.slice(1) })} {...rest} />;
}

function nameOf(query: string): string {
  const { of, skill, kind, m, role, item } = Object.fromEntries(new URLSearchParams(query));
  if (of === 'standing') return `The standing of ${skill}`;
  if (of === 'item') return `The bias of the ${role}'s ${item}`;
  return skill ? `The edge from ${kind} node ${m} to ${skill}` : `The edge into ${kind} node ${m}`;
}

function History({ points, movers }: WeightHistory): ReactNode {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return <p className="quiet">It has never moved.</p>;
  return (
    <>
      <p className="quiet">
        {points.length === 1
          ? `It has been ${decimal(first.value)} since event ${first.position}.`
          : `From ${decimal(first.value)} to ${decimal(last.value)}, in ${counted(points.length - 1, 'move')}.`}
      </p>
      {points.length > 1 && (
        <Chart
          label="The weight over time"
          axis={{ name: 'event', values: points.map(({ position }) => position) }}
          series={[{ name: 'weight', colour: 'indigo', values: points.map(({ value }) => value) }]}
          format={significant}
          isStepped
        />
      )}
      <h2>The runs that moved it most</h2>
      <Movers movers={movers} />
    </>
  );
}

export function WeightDialog(): ReactNode {
  const { values, set } = useQuery();
  const { weight = '' } = values;
  const asked = useAnswer<WeightHistory>(weight ? `/api/history/weight?${weight}` : null);
  const opener = useRef<HTMLElement>(null);
  return (
    <Dialog.Root open={weight !== ''} onOpenChange={() => set({ weight: null })}>
      <Dialog.Content
        className="dialog stack"
        aria-describedby={undefined}
        onOpenAutoFocus={() => (opener.current = document.activeElement as HTMLElement)}
        onCloseAutoFocus={() => opener.current?.focus()}
      >
        <div className="row">
          <Dialog.Title size="4" className="grow">
            {weight && nameOf(weight)}
          </Dialog.Title>
          <Dialog.Close>
            <IconButton variant="ghost" color="gray" aria-label="Close">
              <Cross2Icon />
            </IconButton>
          </Dialog.Close>
        </div>
        {weight && <Loaded from={asked}>{(history) => <History {...history} />}</Loaded>}
      </Dialog.Content>
    </Dialog.Root>
  );
}
