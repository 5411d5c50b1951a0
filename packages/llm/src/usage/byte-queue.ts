/** Bytes that have arrived and are not read yet. They are copied, since a sender may reuse its own. */
export class ByteQueue {
  private buffer = new Uint8Array(0);
  length = 0;

  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  push(chunk: Uint8Array): void {
    const length = this.length + chunk.length;
    if (length > this.buffer.length) {
      const larger = new Uint8Array(Math.max(length, 2 * this.buffer.length, 4096));
      larger.set(this.bytes);
      this.buffer = larger;
    }
    this.buffer.set(chunk, this.length);
    this.length = length;
  }

  /** Removes the bytes from `start` up to `end`. */
  drop(start: number, end: number): void {
    this.buffer.copyWithin(start, end, this.length);
    this.length -= end - start;
  }
}
