// Claude Code's own slash commands. A transcript, unlike a hook, does not say where a command came from.

/** These send the model a prompt, as a user's own command does. */
export const BUILT_IN_PROMPTS = new Set(
  "init init-verifiers insights pr-comments review security-review statusline team-onboarding".split(" "),
);

/** These run in the host and send no prompt. */
export const BUILT_IN_ACTIONS = new Set(
  `add-dir advisor agents allowed-tools android app auto-mode-setup autocompact autofix-pr background bashes bg branch
  btw bug cd checkpoint chrome clear color compact config context continue copy cost desktop diff doctor effort exit
  export extra-usage fast feedback files focus fork goal heapdump help hooks ide install install-github-app
  install-slack-app ios keybindings list-agents login logout mcp memory migrate-installer mobile model new output-style
  passes permissions plan plugin plugins powerup privacy-settings quit rc recap release-notes reload-plugins
  reload-skills remote-control remote-env rename reset resume rewind sandbox scroll-speed session settings setup-bedrock
  setup-vertex skills stats status stickers stop tag tasks teleport terminal-setup theme todos tui ultraplan ultrareview
  undo upgrade usage usage-credits vim voice web-setup workflows`.split(/\s+/),
);
