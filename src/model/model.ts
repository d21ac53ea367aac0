import type { Role } from '../events/schemas/common.ts';

export interface Message {
  role: 'user' | 'assistant';
  content: string;
}

export interface CompletionRequest {
  role: Role;
  /** What the call is for, such as `draft`. It is sent in the header X-Solvita-Purpose. */
  purpose: string;
  messages: Message[];
  signal: AbortSignal;
  /** Told of waits, dropped options and warnings. */
  onNotice?: (text: string) => void;
  /** Awaited before a failed request is sent again. It throws if the reply is no longer needed. */
  beforeRetry?: () => Promise<void>;
}

export interface Completion {
  model: string;
  /** The content as received, think tags included. It may be empty. */
  text: string;
  reasoning?: string;
  /** The reply ran into the limit of output tokens. */
  truncated: boolean;
  /** null where the endpoint did not say. */
  usage: { prompt: number; completion: number } | null;
  /** At the user's prices; null without prices or without usage. */
  cost: number | null;
}

export interface Model {
  /** Throws a Fault once retrying is of no use, and the signal's reason when it aborts. */
  complete(request: CompletionRequest): Promise<Completion>;
}

export interface Embedder {
  model: string;
  /** One vector per text, in order. */
  embed(texts: string[], options?: Partial<Pick<CompletionRequest, 'signal' | 'onNotice'>>): Promise<Float32Array[]>;
}

/** The command-line options that `withModelOptions` adds. */
export type ModelFlags = Partial<Record<`${Role}Model`, string>> & {
  model?: string;
  embeddingsModel?: string;
  baseUrl?: string;
  config?: string;
  priceIn?: number;
  priceOut?: number;
  maxOutputTokens?: number;
  temperature?: number;
  reasoningEffort?: string;
  callMinutes?: number;
  retries?: number;
};
