# One job for each problem that a change can affect: its samples, a short stress test, and the
# check of its submission file on the judge's compiler. A new problem needs no edit here.
name: Problems

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  plan:
    runs-on: ubuntu-24.04
    outputs:
      groups: ${{ steps.list.outputs.groups }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
@INSTALL@
      - uses: actions/upload-artifact@v6
        with:
          name: tool
          path: ${{ runner.temp }}/bin/judge
          retention-days: 1
      - name: List the problems
        id: list
        env:
          BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
        run: |
          # A new branch, a forced push and a run by hand have no base: they verify everything.
          since=()
          if git cat-file -e "$BASE^{commit}" 2>/dev/null; then since=(--changed-since "$BASE"); fi
          # A matrix holds 256 jobs, so problems share jobs beyond that number.
          groups=$("$RUNNER_TEMP/bin/judge" list --json "${since[@]}" | jq --compact-output '
            (length / 256 | ceil) as $size | [range(0; length; $size) as $i | .[$i:$i + $size] | {
              name: .[0].name,
              problems: map(.name) | join(" "),
              toolchains: map(.toolchains[]) | unique | join(" ")
            }]')
          echo "groups=$groups" >>"$GITHUB_OUTPUT"

  verify:
    name: ${{ matrix.name }}
    needs: plan
    if: needs.plan.outputs.groups != '[]'
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        include: ${{ fromJSON(needs.plan.outputs.groups) }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          name: tool
          path: ${{ runner.temp }}/bin
      - name: Install the judges' compilers
        env:
          TOOLCHAINS: ${{ matrix.toolchains }}
        run: xargs rustup toolchain install --profile minimal --no-self-update stable <<<"$TOOLCHAINS"
      - name: Verify
        env:
          PROBLEMS: ${{ matrix.problems }}
        run: |
          chmod +x "$RUNNER_TEMP/bin/judge"
          xargs "$RUNNER_TEMP/bin/judge" verify --output "$RUNNER_TEMP/submissions" <<<"$PROBLEMS"
      - uses: actions/upload-artifact@v6
        with:
          name: submission-${{ matrix.name }}
          path: ${{ runner.temp }}/submissions
          # Some judges take an answer and no source.
          if-no-files-found: ignore
