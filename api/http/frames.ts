const WHOLE_TEXT_MESSAGE = 0x81;

/** RFC 6455, section 5.2, for a server: no mask, and the length in as few bytes as hold it. */
function headerFor(length: number): Buffer {
  if (length < 126) return Buffer.from([WHOLE_TEXT_MESSAGE, length]);
  if (length < 2 ** 16) return Buffer.from([WHOLE_TEXT_MESSAGE, 126, length >> 8, length & 0xff]);
  const header = Buffer.from([WHOLE_TEXT_MESSAGE, 127, 0, 0, 0, 0, 0, 0, 0, 0]);
  header.writeUInt32BE(length, 6);
  return header;
}

/** A message as it goes on the wire. Made once, it can be written to any number of sockets. */
export function frameOf(message: object): Buffer {
  const payload = Buffer.from(JSON.stringify(message));
  return Buffer.concat([headerFor(payload.length), payload]);
}
