import { createWriteStream, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { Fault, messageOf, UsageError } from '../../errors.ts';
import { maxBytes, maxCount, maxNesting, tooLarge } from './limits.ts';
import { inside } from './paths.ts';
import { scratchFolder } from './scratch.ts';

/** What may still be unpacked. Archives inside an archive share it, or they could multiply without bound. */
export class Allowance {
  bytes = maxBytes.archive;
  entries = maxCount.archiveEntries;
}

const isLink = (entry: Entry): boolean => ((entry.externalFileAttributes >>> 16) & 0o170000) === 0o120000;

/** The library refuses absolute names and `..`, and holds each entry to its declared size. */
async function entriesOf(zip: ZipFile, allowance: Allowance): Promise<Entry[]> {
  if ((allowance.entries -= zip.entryCount) < 0)
    throw new UsageError(`the archive has more than ${maxCount.archiveEntries} entries`);
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) {
    if ((allowance.bytes -= entry.uncompressedSize) < 0) throw tooLarge('the unpacked archive', maxBytes.archive);
    if (entry.fileName.split('/').length > maxNesting.folders)
      throw new UsageError(`folders are nested deeper than ${maxNesting.folders}`);
    if (isLink(entry) && entry.uncompressedSize > 4096) throw new UsageError(`${entry.fileName} is a damaged link`);
    if (!entry.fileName.endsWith('/')) entries.push(entry);
  }
  return entries;
}

async function unpack(zip: ZipFile, root: string, allowance: Allowance): Promise<void> {
  const entries = await entriesOf(zip, allowance);
  const links: [name: string, target: string][] = [];
  for (const entry of entries) {
    const path = join(root, entry.fileName);
    mkdirSync(dirname(path), { recursive: true });
    const content = await zip.openReadStreamPromise(entry);
    if (isLink(entry)) links.push([entry.fileName, await text(content)]);
    else await pipeline(content, createWriteStream(path));
  }
  // Packages share tests through links. They are made last, so that nothing is written through one.
  for (const [name, target] of links) symlinkSync(target, join(root, name));
  for (const [name] of links) inside(root, name);
}

/** Unpacks an archive into a scratch folder of the given name. */
export async function unzip(path: string, name: string, allowance: Allowance): Promise<string> {
  const root = join(scratchFolder(), /^\.*$/.test(name) ? 'archive' : name);
  mkdirSync(root);
  let zip: ZipFile | undefined;
  try {
    zip = await yauzl.openPromise(path, { autoClose: false });
    await unpack(zip, root, allowance);
    return root;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOSPC')
      throw new Fault(`no space left to unpack ${path} in ${root}`);
    throw error instanceof UsageError
      ? error
      : new UsageError(`a bad zip archive: ${messageOf(error).replaceAll(`${root}/`, '')}`);
  } finally {
    zip?.close();
  }
}
