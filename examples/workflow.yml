# Copy to .github/workflows/. An agent does a task, and session-audit holds the run to this repository's rules.
name: Agent

on:
  workflow_dispatch:
    inputs:
      task:
        description: What the agent should do
        required: true

permissions:
  contents: write
  pull-requests: write
  id-token: write

jobs:
  agent:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5

      - id: claude
        uses: anthropics/claude-code-action@v1
        with:
          anthropic_api_key: ${{ secrets.ANTHROPIC_API_KEY }}
          prompt: ${{ inputs.task }}

      # Replace OWNER with the account that holds your copy of session-audit, and pin a commit.
      - uses: OWNER/session-audit@main
        if: ${{ !cancelled() }}
        with:
          transcript: ${{ steps.claude.outputs.execution_file }}
          prompt: ${{ inputs.task }}
          fail-on: med, incomplete
