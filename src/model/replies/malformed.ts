/** A reply that cannot be used. The message is addressed to the model, and says what to send instead. */
export class MalformedReply extends Error {
  override name = 'MalformedReply';
}

/** The reply ran into the limit of output tokens. If that keeps happening, the user has to raise --max-output-tokens. */
export class TruncatedReply extends MalformedReply {
  override name = 'TruncatedReply';
}
