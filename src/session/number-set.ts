const FIRST_SLOTS = 1024;

/** A set of hashes. A `Set` would box each one, which takes several times the time and the memory. */
export class NumberSet {
  private slots = new Float64Array(FIRST_SLOTS);
  private size = 0;

  has(hash: number): boolean {
    return this.slots[this.slotOf(hash + 1)] !== 0;
  }

  add(hash: number): void {
    // 0 marks a free slot.
    this.slots[this.slotOf(hash + 1)] = hash + 1;
    this.size += 1;
    if (this.size * 2 < this.slots.length) return;
    const old = this.slots;
    this.slots = new Float64Array(old.length * 2);
    for (const value of old) if (value !== 0) this.slots[this.slotOf(value)] = value;
  }

  private slotOf(value: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = ((value / 2 ** 32) ^ value) & mask;
    while (slots[slot] !== 0 && slots[slot] !== value) slot = (slot + 1) & mask;
    return slot;
  }
}
