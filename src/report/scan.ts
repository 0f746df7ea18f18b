import { type ResumePoint, readResumePoint, unlessOutdated } from "../engine/resume.ts";
import { errorMessage } from "../platform/errors.ts";
import { isFolder } from "../platform/files.ts";
import { memoized } from "../platform/memoized.ts";
import { findProject } from "../platform/project.ts";
import { anyChanged, fileStamp, type Stamps } from "../platform/stamps.ts";
import { SessionStream } from "../session/read.ts";
import type { Digest } from "./digest.ts";
import { Digester, newProgress, type Progress } from "./digester.ts";
import { bytesIn, type SessionFiles } from "./session-files.ts";
import { RuleArchive, type RuleChoice, type Setting, survivingFolder } from "./session-rules.ts";
import { fileNameOf, type Scanned, Store } from "./store.ts";

export interface ScanJob extends SessionFiles {
  /** Whether to keep the place where reading stopped. */
  mayGrow: boolean;
}

export type ScanResult = { digest: Digest; fault?: string; warnings: string[] } | { transcript: string; error: string };

/** What was gathered up to a resume point, and what must be as it was for reading to go on from there. */
interface Kept extends Omit<Scanned, "digest"> {
  progress: Progress;
  bytes: number;
  /** The sub-agents' files that were read. */
  included: Stamps;
}

/** Reads sessions into digests, and stores them. Each thread has one. */
export class Scanner {
  readonly store: Store;
  readonly archive: RuleArchive;
  readonly projectOf = memoized((folder: string) => {
    const surviving = survivingFolder(folder);
    return surviving ? findProject(surviving).root : folder;
  });

  constructor(view: string, choice: RuleChoice) {
    this.store = new Store(view);
    this.archive = new RuleArchive(choice);
  }

  stillJudgedSo({ setting, recordedPaths, fingerprint }: Omit<Scanned, "digest">): boolean {
    try {
      return this.archive.fingerprint(setting, recordedPaths) === fingerprint;
    } catch {
      // Reading the session meets the same fault, and names it.
      return false;
    }
  }

  scan(job: ScanJob): ScanResult {
    try {
      // A project that is gone took its rules along, so the counts from when it was there are the better ones.
      const former = this.store.remembered(fileNameOf(job.transcript));
      const isOrphan = former?.cwd !== undefined && former.basis !== "given" && !isFolder(former.cwd);
      if (isOrphan && former.stamp === job.stamp) return { digest: former, warnings: [] };
      const scanned = this.resumed(job) ?? this.read(job);
      const isCut = former && job.bytes < bytesIn(former.stamp) && (scanned.digest.id ?? former.id) === former.id;
      if (isCut) this.store.remember(former, `${former.transcript} ${former.stamp}`);
      this.store.remember(scanned.digest);
      if (!this.store.fault) this.store.cache(job.transcript, scanned);
      return { digest: scanned.digest, fault: this.store.fault, warnings: [...this.archive.warnings] };
    } catch (error) {
      return { transcript: job.transcript, error: errorMessage(error) };
    }
  }

  private resumed(job: ScanJob): Scanned | undefined {
    const point = readResumePoint<Kept>(this.store.pathOf("resume", fileNameOf(job.transcript)), job.transcript);
    if (!point || job.bytes <= point.kept.bytes || !this.stillJudgedSo(point.kept)) return undefined;
    // A sub-agent's work is read at the call that started it, which lies behind us.
    if (anyChanged(point.kept.included)) return undefined;
    if (point.kept.progress.gaps["missing-subagent"] && job.stamp.includes(" ")) return undefined;
    return unlessOutdated(() => this.read(job, point));
  }

  private read({ transcript, stamp, bytes, mayGrow }: ScanJob, point?: ResumePoint<Kept>): Scanned {
    const from = point?.kept;
    const progress = from?.progress ?? newProgress();
    const recorded = new Set(from?.recordedPaths);
    const settingNow = (): Setting => ({
      sessionCwd: progress.checkpoint?.cwd,
      format: stream.format,
      started: progress.started,
    });
    let setting = progress.checkpoint?.engine && from?.setting;
    const digester = new Digester(transcript, progress, () => {
      setting ??= settingNow();
      return this.archive.rulesFor(setting);
    });
    const stream: SessionStream = new SessionStream(
      transcript,
      (event) => {
        if (event.type === "instructions") for (const { path } of event.files) recorded.add(path);
        digester.push(event);
      },
      { from: point?.bookmark },
    );
    const judgement = (): Omit<Scanned, "digest"> => {
      const [used, recordedPaths] = [setting ?? settingNow(), [...recorded]];
      return { setting: used, recordedPaths, fingerprint: this.archive.fingerprint(used, recordedPaths) };
    };

    if (mayGrow) {
      const bookmark = stream.advance().bookmark();
      const files = Object.keys(bookmark.positions).filter(Boolean);
      const included = Object.fromEntries(files.map((path) => [path, fileStamp(path)]));
      this.store.keepPlace<Kept>(transcript, { bookmark, kept: { ...judgement(), progress, bytes, included } });
    }
    stream.finish();
    const { basis, era, sentences } = digester.finish();
    const { started, rules, uncoded, gaps, stretches, facts } = progress;
    const folder = progress.checkpoint?.cwd;
    const session = { transcript, stamp, id: facts.sessionId, format: stream.format, started, cwd: era.cwd, folder };
    const project = folder && this.projectOf(folder);
    return { ...judgement(), digest: { v: 1, ...session, project, basis, rules, uncoded, sentences, gaps, stretches } };
  }
}
