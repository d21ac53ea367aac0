import { Fault } from '../errors.ts';
import type { BlobRef } from '../events/blobs.ts';
import type { Event } from '../events/event.ts';
import type { Turn } from '../events/messages.ts';
import { excerpt } from '../excerpt.ts';
import type { Completion, CompletionRequest, Message, Model } from '../model/model.ts';
import { fillPrompt } from '../model/prompts.ts';
import { answerOf } from '../model/replies/answer.ts';
import { MalformedReply } from '../model/replies/malformed.ts';
import type { ModelJob, Tools } from './job.ts';

export interface Question {
  /** The call's name within its run, by which a recording finds its reply however the prompt is worded. */
  call: string;
  task: unknown;
  turn: Turn;
  model: Model | undefined;
  signal: AbortSignal;
  onNotice: (text: string) => void;
  beforeRetry: () => Promise<void>;
}

async function messagesFor(job: ModelJob<unknown>, { task, turn }: Question, tools: Tools): Promise<Message[]> {
  const question = { role: 'user', content: await job.prompt(task, tools) } as const;
  if (!turn.refused) return [question];
  const refused = excerpt(await tools.blobs.get(turn.refused.text), 12_000).trim() || '(empty)';
  const correction = fillPrompt('ask-again', { reason: turn.refused.reason });
  return [question, { role: 'assistant', content: refused }, { role: 'user', content: correction }];
}

async function recorded(recording: BlobRef, call: string, tools: Tools): Promise<Completion> {
  const text = (JSON.parse(await tools.blobs.get(recording)) as Record<string, string>)[call];
  if (text === undefined) throw new Fault(`The recording has no reply for the call "${call}".`);
  return { model: 'recorded', text, truncated: false, usage: null, cost: null };
}

function complete(request: CompletionRequest, { call, turn, model }: Question, tools: Tools): Promise<Completion> {
  if (turn.recording) return recorded(turn.recording, call, tools);
  if (!model) throw new Fault(`The ${request.role} has no model. Set SOLVITA_MODEL and OPENAI_API_KEY where it runs.`);
  return model.complete(request);
}

export async function ask(job: ModelJob<unknown>, question: Question, tools: Tools): Promise<Event> {
  const { role, name: purpose } = job;
  const messages = await messagesFor(job, question, tools);
  // Stored first, so that a full disk stops the call before it is paid for.
  const prompt = await tools.blobs.put(JSON.stringify(messages));
  const began = performance.now();
  const { signal, onNotice, beforeRetry } = question;
  const request = { role, purpose, messages, signal, onNotice, beforeRetry };
  const { model, text, reasoning, truncated, usage, cost } = await complete(request, question, tools);
  const ms = Math.round(performance.now() - began);
  return {
    type: 'ModelReplied',
    data: {
      role,
      purpose,
      model,
      prompt,
      promptCharacters: messages.reduce((sum, { content }) => sum + content.length, 0),
      reply: await tools.blobs.put(text),
      replyCharacters: text.length + (reasoning?.length ?? 0),
      reasoning: reasoning ? await tools.blobs.put(reasoning) : undefined,
      truncated,
      usage,
      cost,
      ms,
    },
  };
}

export async function read(
  job: ModelJob<unknown>,
  task: unknown,
  turn: Turn & Required<Pick<Turn, 'reply'>>,
  tools: Tools,
): Promise<Event> {
  try {
    const answer = answerOf({ text: await tools.blobs.get(turn.reply.text), truncated: turn.reply.truncated });
    return await job.read(task, answer, tools, turn);
  } catch (error) {
    if (!(error instanceof MalformedReply)) throw error;
    return { type: 'ReplyRejected', data: { role: job.role, reason: excerpt(error.message, 3000) } };
  }
}
