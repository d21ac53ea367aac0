import { expect, test } from 'vitest';
import { refusal, scripted } from './support.ts';

test('refused options are replaced or dropped, told once and remembered across roles', async () => {
  const { ask, requests, notices, waits } = await scripted(
    ({ body }) => {
      if (body.model === 'other') return 'ok';
      if (body.max_tokens)
        return refusal(400, {
          code: 'unsupported_parameter',
          param: 'max_tokens',
          message: "Use 'max_completion_tokens' instead.",
        });
      if (body.temperature)
        return refusal(400, { code: 'unsupported_value', param: 'temperature', message: 'Only 1.' });
      if (body.reasoning_effort) return refusal(400, { message: 'Unrecognized request argument: reasoning_effort' });
      if (body.stream_options)
        return {
          status: 422,
          body: { detail: [{ loc: ['body', 'stream_options'], msg: 'Extra inputs', input: body }] },
        };
      return 'ok';
    },
    { flags: { reasoningEffort: 'high', oracleModel: 'other', retries: 0 } },
  );
  await Promise.all([ask(), ask(), ask()]);
  expect(notices.filter((notice) => notice.includes('refuses'))).toHaveLength(4);
  expect(waits).toEqual([]);

  requests.length = 0;
  await ask({ role: 'hacker' });
  await ask({ role: 'oracle' });
  expect(requests.map(({ body }) => Object.keys(body).join(' '))).toEqual([
    'model messages max_completion_tokens stream',
    'model messages temperature reasoning_effort max_tokens stream stream_options',
  ]);
});

test.each([
  'max_tokens is too large: 16384. This model supports at most 8192 completion tokens.',
  'Invalid max_tokens value, the valid range of max_tokens is [1, 8192]',
  'max_tokens: 16384 > 8192, which is the maximum allowed',
  '`max_tokens` must be less than or equal to `8192`',
])('the ceiling in "%s" is used', async (message) => {
  const { ask } = await scripted(({ body }) =>
    body.max_tokens > 8192 ? refusal(400, { message }) : String(body.max_tokens),
  );
  expect((await ask()).text).toBe('8192');
});

test('a limit that overflows the context is dropped for that call only', async () => {
  const message =
    "This model's maximum context length is 20000 tokens. However, you requested 21384 tokens (5000 in the messages, 16384 in the completion).";
  const { ask, requests } = await scripted([{ status: 400, body: { message } }, 'ok']);
  await ask();
  await ask();
  expect(requests.map(({ body }) => body.max_tokens)).toEqual([16384, undefined, 16384]);
});

test('a model that may not stream is asked for one document', async () => {
  const { ask } = await scripted(({ body }) =>
    body.stream ? refusal(400, { param: 'stream', message: 'Verify first.' }) : 'ok',
  );
  expect(await ask()).toMatchObject({ text: 'ok', usage: { completion: 1 } });
});

test('a refusal that outlives its option is a fault', async () => {
  const { ask, requests } = await scripted([refusal(400, { message: 'bad temperature' })]);
  await expect(ask()).rejects.toThrow('bad temperature');
  expect(requests).toHaveLength(2);
});

test('a prompt that overflows the context by itself is a fault', async () => {
  const message = 'request (6018 tokens) exceeds the available context size (4096 tokens)';
  const { ask, requests } = await scripted([refusal(400, { message })], { flags: { maxOutputTokens: 60 } });
  await expect(ask()).rejects.toThrow(message);
  expect(requests).toHaveLength(1);
});
