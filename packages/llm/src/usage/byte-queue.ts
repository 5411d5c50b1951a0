const NO_BYTES = new Uint8Array(0);
const SMALLEST_BUFFER = 8192;

/** Bytes that have arrived and are not read yet. They are copied, since their reader may reuse them. */
export class ByteQueue {
  private buffer = NO_BYTES;
  length = 0;

  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  push(chunk: Uint8Array): void {
    const length = this.length + chunk.length;
    if (length > this.buffer.length) {
      const { bytes } = this;
      this.buffer = new Uint8Array(Math.max(4 * length, SMALLEST_BUFFER));
      this.buffer.set(bytes);
    }
    this.buffer.set(chunk, this.length);
    this.length = length;
  }

  /** Removes this many bytes from the front. */
  drop(count: number): void {
    this.buffer.copyWithin(0, count, this.length);
    this.length -= count;
  }

  clear(): void {
    this.buffer = NO_BYTES;
    this.length = 0;
  }
}
