import { debug } from '../../diagnostics.ts';
import { messageOf } from '../../errors.ts';
import type { Bus, Message, Subscription } from './bus.ts';

type Handler = (message: unknown) => Promise<void>;

/** The bus within one process. Messages pass through JSON, so that nothing works here that would not on a wire. */
export class LocalBus implements Bus {
  private readonly groupsBySubject = new Map<string, Map<string, Handler>>();

  async publish(subject: string, message: Message): Promise<void> {
    const wire = JSON.stringify(message);
    for (const handle of this.groupsBySubject.get(subject)?.values() ?? []) {
      handle(JSON.parse(wire)).catch((error: unknown) =>
        debug('message not handled', { subject, reason: messageOf(error) }),
      );
    }
  }

  async subscribe(subject: string, group: string, handle: Handler): Promise<Subscription> {
    const groups = this.groupsBySubject.get(subject) ?? new Map<string, Handler>();
    this.groupsBySubject.set(subject, groups.set(group, handle));
    return {
      close: async () => {
        groups.delete(group);
        if (groups.size === 0) this.groupsBySubject.delete(subject);
      },
    };
  }
}
