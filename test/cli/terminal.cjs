// Loaded before a command, so that it takes its output for a terminal.
process.stdout.isTTY = true;
