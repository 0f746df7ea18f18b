import { hashNumber } from "../platform/hash.ts";
import { NumberSet } from "./number-set.ts";

const RECENT_IDS = 256;

/** The last ids, and the latest time of any that were dropped: small however long the session is. */
export interface SeenSnapshot {
  recent: [hash: number, time: string][];
  floor?: string;
}

/** Reading cannot resume: a record may repeat one that the snapshot forgot. Read from the start instead. */
export class CannotResume extends Error {}

/** Remembers ids, so that a resumed session's replayed records count once. */
export class SeenIds {
  private readonly hashes = new NumberSet();
  private readonly forgottenUntil: string | undefined;
  private recent: SeenSnapshot["recent"];
  private floor: string | undefined;

  constructor(snapshot: SeenSnapshot = { recent: [] }) {
    this.recent = snapshot.recent;
    for (const [hash] of snapshot.recent) this.hashes.add(hash);
    this.floor = snapshot.floor;
    this.forgottenUntil = snapshot.floor;
  }

  add(id: string, time: string = ""): boolean {
    const hash = hashNumber(id);
    if (this.hashes.has(hash)) return false;
    // A replayed record keeps its time, so one that is newer than all that were forgotten is new.
    if (this.forgottenUntil !== undefined && time <= this.forgottenUntil) throw new CannotResume();
    this.hashes.add(hash);
    if (this.recent.push([hash, time]) >= 2 * RECENT_IDS) this.forget();
    return true;
  }

  snapshot(): SeenSnapshot {
    this.forget();
    return { recent: this.recent, floor: this.floor };
  }

  private forget(): void {
    for (const [, time] of this.recent.slice(0, -RECENT_IDS)) {
      if (this.floor === undefined || time > this.floor) this.floor = time;
    }
    this.recent = this.recent.slice(-RECENT_IDS);
  }
}
