import { describe, expect, test } from 'vitest';
import { Fault } from '../../src/errors.ts';
import { checkEndpoints } from '../../src/model/client.ts';
import { refusal, scripted } from './support.ts';

const delta = (content: string, finish_reason: string | null = null) => ({
  choices: [{ delta: { content }, finish_reason }],
});

describe('a call', () => {
  test('streams with the defaults, and is priced', async () => {
    const text = 'é😀'.repeat(500);
    const usage = { prompt_tokens: 1000, completion_tokens: 500 };
    const { ask, requests, key, notices } = await scripted([{ content: text, usage }], {
      flags: { priceIn: 2, priceOut: 8 },
    });
    expect(await ask()).toEqual({
      model: 'test-model',
      text,
      truncated: false,
      usage: { prompt: 1000, completion: 500 },
      cost: 0.006,
    });
    expect(requests).toMatchObject([
      {
        path: '/v1/chat/completions',
        purpose: 'draft',
        headers: { authorization: `Bearer ${key}` },
        body: { temperature: 0.1, max_tokens: 16384, stream: true, stream_options: { include_usage: true } },
      },
    ]);
    expect(notices).toEqual([]);
  });

  test("goes to its role's model", async () => {
    const { ask } = await scripted(({ body }) => body.model, { flags: { hackerModel: 'sly' } });
    expect(await ask({ role: 'hacker' })).toMatchObject({ model: 'sly', text: 'sly', cost: null });
    expect((await ask()).text).toBe('test-model');
  });

  test('needs no key for a local server', async () => {
    const { ask } = await scripted(['ok'], { env: () => ({ OPENAI_API_KEY: undefined }) });
    expect((await ask()).text).toBe('ok');
  });

  test('takes one document from a server that does not stream', async () => {
    const content = [
      { type: 'thinking', thinking: [] },
      { type: 'text', text: 'ok' },
    ];
    const { ask } = await scripted([{ status: 200, body: { choices: [{ message: { content } }] } }]);
    expect((await ask()).text).toBe('ok');
  });

  test.each(['reasoning_content', 'reasoning'])('keeps %s apart from the answer', async (field) => {
    const { ask } = await scripted([{ content: null, fields: { [field]: 'hmm' } }]);
    expect(await ask()).toMatchObject({ text: '', reasoning: 'hmm' });
  });

  test('records a truncation', async () => {
    const { ask } = await scripted([{ content: 'int main() {', finish: 'length' }]);
    expect(await ask()).toMatchObject({ text: 'int main() {', truncated: true });
  });

  test('stops reading a reply that never ends', async () => {
    const { ask } = await scripted([{ chunks: Array(250).fill(delta('x'.repeat(10_000))), ending: 'stall' }]);
    expect((await ask()).truncated).toBe(true);
  });
});

describe('usage', () => {
  test.each([null, { prompt_tokens: 0, completion_tokens: 0 }, { total_tokens: 5 }])(
    'of %j is unknown, not 0',
    async (usage) => {
      const { ask, notices } = await scripted([{ content: 'ok', usage }], { flags: { priceIn: 1, priceOut: 1 } });
      await ask();
      expect(await ask()).toMatchObject({ usage: null, cost: null });
      expect(notices).toEqual([expect.stringContaining('incomplete')]);
    },
  );

  test('includes reasoning that only the total counts', async () => {
    const { ask } = await scripted([
      { content: 'ok', usage: { prompt_tokens: 10, completion_tokens: 5, total_tokens: 915 } },
    ]);
    expect((await ask()).usage).toEqual({ prompt: 10, completion: 905 });
  });

  test.each([
    [2048, 1],
    [3900, 0],
  ])('of %i for a prompt of 3,900 tokens gives %i warnings', async (prompt_tokens, warnings) => {
    const { ask, notices } = await scripted([{ content: 'ok', usage: { prompt_tokens, completion_tokens: 1 } }]);
    await ask({ messages: [{ role: 'user', content: 'the '.repeat(3900) }] });
    expect(notices).toEqual(Array(warnings).fill(expect.stringContaining('context size')));
  });
});

describe('a response that is no reply', () => {
  test.each([
    [{ status: 200, body: '<html>Sign in</html>' }, /not JSON \(<html>Sign in/],
    [{ status: 200, body: '' }, /it is empty/],
    [{ status: 200, body: { error: {} } }, /an error/],
    [{ status: 200, body: { choices: [] } }, /shape.*choices/],
    [{ status: 200, body: null }, /shape/],
    [{ chunks: [{ choices: [{ delta: { content: 7 } }] }] }, /shape.*content/],
    [{ chunks: [delta('int'), '[DONE]'] }, /ended before the reply/],
    [{ chunks: [delta('int')], ending: 'break' as const }, /connection failed/],
    [{ chunks: [delta('int'), '{"choi'] }, /not JSON/],
    [{ chunks: [delta('int'), { error: { message: 'overloaded' } }] }, /overloaded/],
    [{ chunks: [delta('int', 'error')] }, /broke the reply off/],
  ])('%j is retried, and then a fault', async (answer, reason) => {
    expect((await (await scripted([answer, 'ok'])).ask()).text).toBe('ok');
    const error = await (await scripted([answer])).ask().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Fault);
    expect(error.message).toMatch(reason);
  });

  test('a stream that breaks after the reply is not paid for twice', async () => {
    const { ask, requests } = await scripted([{ chunks: [delta('ok', 'stop')], ending: 'break' }]);
    expect(await ask()).toMatchObject({ text: 'ok', usage: null });
    expect(requests).toHaveLength(1);
  });
});

describe('addresses', () => {
  const azure = (more: object) => (url: string) => ({
    OPENAI_BASE_URL: undefined,
    AZURE_OPENAI_ENDPOINT: url.replace('v1', ''),
    AZURE_OPENAI_API_KEY: 'azure-key-0123',
    ...more,
  });
  const base = (path: string) => (url: string) => ({ OPENAI_BASE_URL: url.replace('/v1', path) });
  const deployed = '/openai/deployments/test-model/chat/completions?api-version=2024-10-21';

  test.each([
    [azure({ OPENAI_API_VERSION: '2024-10-21' }), deployed],
    [azure({}), '/openai/v1/chat/completions'],
    [base('/openai/deployments/other/chat/completions?api-version=2024-10-21'), deployed],
    [base('/v1?api-version=1'), '/v1/chat/completions?api-version=1'],
    [base('/v1/chat/completions/'), '/v1/chat/completions'],
    [base('/'), '/chat/completions'],
  ])('%# leads to the right path', async (env, path) => {
    const { ask, requests } = await scripted(['ok'], { env });
    await ask();
    expect(requests[0]?.path).toBe(path);
  });

  test('Azure gets its own key, and a 404 names the URL', async () => {
    const { ask, requests } = await scripted([refusal(404, { message: 'Resource not found' })], { env: azure({}) });
    await expect(ask()).rejects.toThrow(/\/openai\/v1\/chat\/completions: not found.*deployment/);
    expect(requests).toMatchObject([
      { headers: { 'api-key': 'azure-key-0123', authorization: 'Bearer azure-key-0123' } },
    ]);
  });

  test('a redirect is reported, not followed', async () => {
    const other = await scripted(['ok']);
    const { ask } = await scripted([{ status: 307, headers: { location: `${other.url}/chat/completions` } }]);
    await expect(ask()).rejects.toThrow(`redirected to ${other.url}`);
    expect(other.requests).toEqual([]);
  });
});

describe('secrets', () => {
  test('an echoed key is in no reply, notice or fault', async () => {
    let turn = 0;
    const { ask, notices, key } = await scripted(({ headers: { authorization } }) => {
      const answers = [
        { status: 500, body: `${'x'.repeat(420)}${authorization}${'y'.repeat(2000)}` },
        { content: `a ${authorization}`, fields: { reasoning: authorization } },
        refusal(401, { message: `bad ${authorization}` }),
      ];
      return answers[turn++]!;
    });
    expect(await ask()).toMatchObject({ text: 'a Bearer [redacted]', reasoning: 'Bearer [redacted]' });
    const error = await ask().catch((thrown) => thrown);
    expect(error.message).toMatch(/key was refused.*bad Bearer \[redacted\].*OPENAI_API_KEY/);
    expect(error.cause).toBeUndefined();
    expect(notices).toHaveLength(1);
    expect(notices[0]).not.toContain(key.slice(0, 6));
  });

  test('credentials in the URL are sent, and never shown', async () => {
    const { ask, requests } = await scripted(
      ({ path, headers }) => refusal(404, { message: `${path} ${headers.authorization} p@ss` }),
      {
        env: (url) => ({ OPENAI_BASE_URL: `${url.replace('//', '//ann:p%40ss@')}?key=hunter` }),
      },
    );
    await expect(ask()).rejects.toThrow('completions?key=[redacted] Basic [redacted] [redacted])');
    expect(requests).toMatchObject([
      { path: '/v1/chat/completions?key=hunter', headers: { authorization: `Basic ${btoa('ann:p@ss')}` } },
    ]);
  });

  test.each(['x', 'EMPTY', '1234', '12345678'])('the stand-in key %s does not damage a program', async (key) => {
    const program = 'int x = EMPTY + 123456789;';
    const { ask } = await scripted([program], { env: () => ({ OPENAI_API_KEY: key }) });
    expect((await ask()).text).toBe(program);
  });
});

describe('the check', () => {
  test.each([
    [{ status: 200, body: { data: [{ id: 'test-model' }] } }, true, /and lists test-model/],
    [{ status: 200, body: { data: [{ id: 'other' }] } }, true, /does not list test-model; it lists other/],
    [refusal(404, {}), true, /unchecked/],
    [refusal(401, { message: 'Missing scopes: api.model.read' }), true, /unchecked/],
    [refusal(401, { message: 'Incorrect API key' }), false, /key was refused/],
    [{ status: 200, body: '<html>' }, false, /not JSON/],
  ])('of %j spends nothing', async (answer, ok, detail) => {
    const { config, requests } = await scripted([], { onGet: () => answer });
    expect(await checkEndpoints(config)).toEqual([{ ok, detail: expect.stringMatching(detail) }]);
    expect(requests).toEqual([]);
  });
});
