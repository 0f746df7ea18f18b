name: Session audit
description: Checks a coding agent's run against the rules of the base commit, and fails where it broke one
author: The session-audit contributors
branding:
  icon: check-square
  color: green

inputs:
  transcript:
    description: The run's record, such as the Claude Code action's `execution_file`. Several go on a line each
    required: true
  prompt:
    description: What the agent was asked. Without it, a rule that a request can override gives only leads
  fail-on:
    description: The lowest severity that fails (low, med, high or never), and any of incomplete and rule-edit
    default: low, incomplete
  rules-from:
    description: The commit whose rules apply. Default is a pull request's base, else the commit that the workflow started on
  working-directory:
    description: The project's folder
    default: .
  sarif-file:
    description: Where to write the findings as SARIF
  auditor:
    description: Also have a model judge the run. It needs `claude` on PATH and its credentials in `env`
    default: "false"

outputs:
  passed:
    description: true or false
  broken-rules:
    description: How many rules were broken, at any severity
  failed-calls:
    description: How many tool calls failed or were refused

runs:
  using: node24
  main: plugins/session-audit/dist/worker-action.cjs
