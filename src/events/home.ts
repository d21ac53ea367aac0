import { join } from 'node:path';
import { FileBlobs } from './blobs.ts';
import { EventLog } from './log.ts';

/** The folder that holds the log and its blobs. Everything else in it is derived and can be deleted. */
export class Home {
  readonly log: EventLog;
  readonly blobs: FileBlobs;

  constructor(readonly folder: string) {
    this.log = new EventLog(join(folder, 'log.jsonl'));
    this.blobs = new FileBlobs(join(folder, 'blobs'));
  }

  path(...parts: string[]): string {
    return join(this.folder, ...parts);
  }
}
