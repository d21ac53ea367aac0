import type { FailureMessage, ResultMessage, TaskMessage } from '../../events/messages.ts';

export type Message = TaskMessage | FailureMessage | ResultMessage;

export interface Subscription {
  close(): Promise<void>;
}

export interface Bus {
  publish(subject: string, message: Message): Promise<void>;
  /**
   * Each group on a subject gets every message, and one member of the group handles it.
   * A message is acknowledged when its handler's promise resolves.
   */
  subscribe(subject: string, group: string, handle: (message: unknown) => Promise<void>): Promise<Subscription>;
}
