import type { Bus, Delivery, Outcome, Worker } from '../../src/actors/bus/bus.ts';
import type { TaskMessage } from '../../src/events/messages.ts';

/** The bus with workers that really do each distinct task once, and give later runs the same answer. Model calls are always made. */
export function remembering(bus: Bus, memory = new Map<string, Promise<{ outcome: Outcome; texts: string[] }>>()): Bus {
  async function record(worker: Worker, task: TaskMessage, delivery: Delivery) {
    const texts: string[] = [];
    const blobs: Delivery['blobs'] = {
      get: (ref) => delivery.blobs.get(ref),
      put: (text) => (texts.push(text), delivery.blobs.put(text)),
    };
    return { outcome: await worker.perform(task, { ...delivery, blobs }), texts };
  }
  async function recall(worker: Worker, task: TaskMessage, delivery: Delivery): Promise<Outcome> {
    if (task.turn && !task.turn.reply) return worker.perform(task, delivery);
    const key = JSON.stringify({ ...task, run: undefined });
    if (!memory.has(key)) memory.set(key, record(worker, task, delivery));
    const { outcome, texts } = await memory.get(key)!;
    await Promise.all(texts.map((text) => delivery.blobs.put(text)));
    return outcome;
  }
  return {
    open: (run, listener) => bus.open(run, listener),
    serve: (worker) => bus.serve({ ...worker, perform: (task, delivery) => recall(worker, task, delivery) }),
  };
}
