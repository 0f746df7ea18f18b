process.on("exit", () => require("node:fs").writeSync(2, `\npeak-kb ${process.resourceUsage().maxRSS}\n`));
