/** A reply that cannot be used. The message is addressed to the model, and says what to send instead. */
export class MalformedReply extends Error {
  override name = 'MalformedReply';
}
