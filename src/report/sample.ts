// Rates with honest intervals. Breaks come in runs within a session, so the session is the unit of evidence.
import type { HeldRule } from "./counted.ts";
import type { Change, Counts, Rate } from "./report.ts";

export const rateOf = ({ applied, broken }: Counts): number => broken / (applied || 1);

/** Sums over sessions, which are enough to tell how much the sessions differ. */
export class Sample implements Counts {
  sessions = 0;
  applied = 0;
  broken = 0;
  /** The most breaks in one session. */
  most = 0;
  private squares = { applied: 0, broken: 0, both: 0 };

  static of(parts: Sample[]): Sample {
    const whole = new Sample();
    for (const { sessions, applied, broken, most, squares } of parts) {
      whole.sessions += sessions;
      whole.applied += applied;
      whole.broken += broken;
      whole.most = Math.max(whole.most, most);
      for (const key of ["applied", "broken", "both"] as const) whole.squares[key] += squares[key];
    }
    return whole;
  }

  addSession(applied: number, broken: number): void {
    if (applied === 0) return;
    this.sessions += 1;
    this.applied += applied;
    this.broken += broken;
    this.most = Math.max(this.most, broken);
    this.squares.applied += applied * applied;
    this.squares.broken += broken * broken;
    this.squares.both += applied * broken;
  }

  /** How many sessions of equal length it is worth (Kish). */
  get evenSessions(): number {
    return this.applied ** 2 / this.squares.applied;
  }

  /** How many times the rate varies more than independent occasions would. Unknown where it is all or nothing. */
  get designEffect(): number | undefined {
    const { sessions, applied, squares } = this;
    const rate = rateOf(this);
    if (rate === 0 || rate === 1) return undefined;
    const spread = squares.broken - 2 * rate * squares.both + rate * rate * squares.applied;
    return (spread * sessions) / (sessions - 1) / (applied * rate * (1 - rate));
  }
}

/** Some rules apply only when they are broken. Their share is always whole, so it is taken of all calls instead. */
export class Samples {
  readonly occasions = new Sample();
  readonly calls = new Sample();

  addSession({ applied, broken }: Counts, calls: number): void {
    this.occasions.addSession(applied, broken);
    this.calls.addSession(Math.max(calls, broken), broken);
  }
}

/** Where the rule's checks do not say, or its wordings' disagree, the counts show it. */
export function measureOf(counts: Counts[], wordings: HeldRule[]): Change["of"] {
  const said = new Set(wordings.flatMap(({ coded, measure }) => (coded && measure) || []));
  const [only] = said;
  if (only && said.size === 1) return only;
  return counts.some(({ applied, broken }) => applied > broken) ? "occasions" : "calls";
}

/** How many independent occasions a sample is worth. Sessions are taken to be as uneven as on the worse side. */
function worthOf(sample: Sample, other: Sample): number {
  const [own, others] = [sample.designEffect, other.designEffect];
  const worth = sample.applied / Math.max(1, own ?? 1, others ?? 1);
  const perSession = others === undefined ? 1 : other.applied / Math.max(1, others) / other.evenSessions;
  return Math.max(sample.evenSessions, own === undefined ? Math.min(worth, perSession * sample.evenSessions) : worth);
}

/** Wilson's 95% interval, with Student's t for the few sessions that may make up most of it. */
function rateWithInterval(sample: Sample, other: Sample): Required<Rate> {
  const { applied, broken, sessions } = sample;
  const [rate, worth, freedom] = [rateOf(sample), worthOf(sample, other), Math.max(1, sample.evenSessions - 1)];
  const t = 1.96 + 2.37 / freedom + 4.2 / freedom ** 2;
  const pull = (t * t) / worth;
  const middle = (rate + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * rate * (1 - rate) + (pull * pull) / 4) / (1 + pull);
  return { applied, broken, sessions, interval: [Math.max(0, middle - reach), Math.min(1, middle + reach)] };
}

type Comparison = Pick<Change, "verdict" | "before" | "after">;

/** A difference counts where its own 95% interval (Newcombe's) leaves out zero. */
export function compare(earlier: Sample, later: Sample, minSessions: number): Comparison {
  const plain = ({ applied, broken, sessions }: Sample): Rate => ({ applied, broken, sessions });
  if (Math.min(earlier.sessions, later.sessions) < minSessions)
    return { verdict: "too-early", before: plain(earlier), after: plain(later) };
  const [before, after] = [rateWithInterval(earlier, later), rateWithInterval(later, earlier)];
  const isBelow = (low: Required<Rate>, high: Required<Rate>): boolean =>
    rateOf(high) - rateOf(low) > Math.hypot(low.interval[1] - rateOf(low), rateOf(high) - high.interval[0]);
  return { verdict: isBelow(after, before) ? "better" : isBelow(before, after) ? "worse" : "unclear", before, after };
}
