const TERMINAL_INTERVAL_MS = 100;
const LOG_INTERVAL_MS = 2000;

/** Shows long work on standard error: one line redrawn in a terminal, a line now and then elsewhere. */
export function showProgress(label: string): (done: number, total: number) => void {
  const { stderr } = process;
  let shownAt = Date.now();
  let drawn = false;
  return (done, total) => {
    if (done >= total) {
      if (drawn) stderr.write("\r\x1b[K");
      return;
    }
    if (Date.now() - shownAt < (stderr.isTTY ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS)) return;
    shownAt = Date.now();
    drawn = stderr.isTTY;
    stderr.write(drawn ? `\r${label} ${done}/${total}` : `${label} ${done}/${total}\n`);
  };
}
