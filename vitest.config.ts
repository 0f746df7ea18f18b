import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/build-plugin.ts"],
    setupFiles: ["test/support/isolate.ts"],
    // A guard against hangs, not a measure of speed: some tests start the real host.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
