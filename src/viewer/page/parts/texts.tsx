import { DownloadIcon } from '@radix-ui/react-icons';
import { IconButton } from '@radix-ui/themes';
import { type ReactNode, useMemo, useState } from 'react';
import type { BlobRef } from '../../../events/blobs.ts';
import { addresses } from '../../addresses.ts';
import { ask, canAsk, useAnswer } from '../data.ts';
import { Choice, Loaded, Panel } from './frame.tsx';
import { rendered } from './markdown.ts';

export function Stored({ text, children }: { text: BlobRef; children: (text: string) => ReactNode }): ReactNode {
  return <Loaded from={useAnswer<string>(addresses.text(text))}>{children}</Loaded>;
}

function Prose({ text }: { text: string }): ReactNode {
  const html = useMemo(() => ({ __html: rendered(text) }), [text]);
  return <div className="prose" dangerouslySetInnerHTML={html} />;
}

/** A text that people wrote or read: rendered, or character for character. */
export function TextPanel(props: { title: string; text: string; isSource?: boolean; children?: ReactNode }): ReactNode {
  const [form, setForm] = useState(props.isSource ? 'source' : 'rendered');
  const options = { rendered: 'Rendered', source: 'Source' };
  return (
    <Panel title={props.title} aside={<Choice label="Form" options={options} value={form} onChange={setForm} />}>
      {props.children}
      {form === 'source' ? <pre className="source">{props.text}</pre> : <Prose text={props.text} />}
    </Panel>
  );
}

export function Download({ text, name }: { text: BlobRef; name: string }): ReactNode {
  async function save(): Promise<void> {
    const href = URL.createObjectURL(new Blob([await ask<string>(addresses.text(text))]));
    Object.assign(document.createElement('a'), { href, download: name }).click();
    URL.revokeObjectURL(href);
  }
  const label = `Download ${name}`;
  return (
    canAsk(addresses.text(text)) && (
      <IconButton variant="ghost" color="gray" size="1" aria-label={label} title={label} onClick={() => void save()}>
        <DownloadIcon />
      </IconButton>
    )
  );
}

/** An input or an output. */
export function Pane({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <figure className="pane">
      <figcaption>
        {title} {aside}
      </figcaption>
      <pre tabIndex={0}>{children}</pre>
    </figure>
  );
}

export function StoredPane({ title, text, name }: { title: string; text: BlobRef; name: string }): ReactNode {
  const { data, error } = useAnswer<string>(addresses.excerpt(text));
  return (
    <Pane title={title} aside={<Download text={text} name={name} />}>
      {error?.message ?? data}
    </Pane>
  );
}
