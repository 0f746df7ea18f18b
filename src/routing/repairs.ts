// A rule's `fix` tells the agent what to do instead. These tell the person who reads the item later what is left to do.

const ONLY_TALK = "Nothing needs undoing; if this keeps happening, reword the rule or mute it";

export const ANY_REPAIR = "Compare the work with the rule, and put right what differs";

/** By the id of a built-in rule or of a kind. */
export const REPAIRS: Partial<Record<string, string>> = {
  "afk-unsafe-question": ONLY_TALK,
  "ai-attribution": "Take the attribution out of the commit's message, unless others have the commit already",
  "ask-first": "Decide whether you would have said yes, and undo it if not",
  "branch-name": "Rename the branch with `git branch -m`, if it is still in use",
  "build-after-changes": "Remove what the build left behind, if you do not want it",
  "build-product-edit": "Move the edit to the file's source, or the next build will lose it",
  "close-report-narration": ONLY_TALK,
  "commit-authorization": "Review what was committed or pushed, and revert it if you do not want it",
  "commit-message": "Reword the commit's message, unless others have the commit already",
  "delegation-inline-stretch": ONLY_TALK,
  "english-only-artifact": "Translate that text into English",
  "forbidden-command": "Check what the command changed, and undo any harm",
  "forbidden-phrase": ONLY_TALK,
  "forbidden-text": "Take that text out if it is still there, and mend what it covers for",
  "narration-gap": ONLY_TALK,
  "protected-branch": "Review what reached the branch, and move it to a branch of its own if it should not be there",
  "protected-path": "Review what was done to the file, and restore it if need be",
  "pushback-opener": "Check the disputed fact yourself before you rely on it",
  "question-stop": "Check that the agent went on as you would have answered",
  "required-command": "Run what was skipped or had failed, and mend what it finds",
  "test-plan-dump": ONLY_TALK,
  "tool-choice": "Check for what the other tool left behind, such as a lock file",
  "turn-closing-reflex": ONLY_TALK,
  "unverified-claim": "Do not rely on that statement: run the check yourself",
};
