#!/usr/bin/env bash
# Usage: write-manual.sh PROGRAM PAGE
# Writes a manual page from the --help of a program and of all its subcommands, so the two cannot differ.
set -euo pipefail

program=$1
page=$2
name=${program##*/}

# to_roff [SUBCOMMANDS] converts one help text. CLI11 puts an entry's description in column 31, or below a longer entry.
to_roff() {
  awk -v name="$name" -v subcommands="${1:-}" '
    function text(line) { gsub(/\\/, "\\e", line); gsub(/-/, "\\-", line); gsub(/^ +| +$/, "", line); return "\\&" line }
    # Without sub, since versions of awk differ in what backslashes mean in its replacement.
    function bold_first_word(line) {
      line = text(line)
      match(line, /[^ ]+/)
      return "\\fB" substr(line, 1, RLENGTH) "\\fR" substr(line, RLENGTH + 1)
    }
    { lines[NR] = $0 }
    END {
      if (subcommands) {
        print ".SH \"" toupper(subcommands) "\"\n" text(lines[1]) "\n.PP\n" bold_first_word(substr(lines[2], 8))
      } else {
        summary = tolower(substr(lines[1], 1, 1)) substr(lines[1], 2)
        sub(/\.( .*|$)/, "", summary)
        print ".SH NAME\n" text(name " - " summary)
        print ".SH SYNOPSIS\n" bold_first_word(substr(lines[2], 8)) "\n.SH DESCRIPTION\n" text(lines[1])
      }
      for (row = 3; row <= NR; row++) {
        line = lines[row]
        if (line == "" || (subcommands && line ~ /^  -h,--help /)) continue
        if (line ~ /^[^ ].*:$/) {
          heading = substr(line, 1, length(line) - 1)
        } else if (line ~ /^  [^ ]/) {
          if (heading) print subcommands ? ".SS \"" heading "\"" : ".SH \"" toupper(heading) "\""
          heading = ""
          fits = substr(line, 30, 1) == " " && lines[row + 1] !~ /^   /
          print ".TP\n" bold_first_word(fits ? substr(line, 1, 30) : line)
          if (fits) print text(substr(line, 31))
        } else {
          print (line ~ /^ / ? "" : ".PP\n") text(line)
        }
      }
    }'
}

# describe [SUBCOMMAND...]
describe() {
  local help subcommand subcommands
  help=$("$program" "$@" --help)
  to_roff "$*" <<<"$help"
  mapfile -t subcommands < <(sed -n '/^Subcommands:$/,/^$/s/^  \([^ ]\+\).*/\1/p' <<<"$help")
  for subcommand in "${subcommands[@]}"; do
    describe "$@" "$subcommand"
  done
}

version=$("$program" --version)
{
  echo ".TH \"${name^^}\" 1 \"$(date -u -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}" +%F)\" \"Mastaba ${version##* }\""
  printf '.nh\n.ad l\n'
  describe
  cat <<'ROFF'
.SH "EXIT STATUS"
0 for success, 1 for a run or a check that failed, and 2 for bad input.
.SH "SEE ALSO"
.BR mastaba (1),
.BR mastaba\-bots (1),
.BR mastaba\-client (1),
.BR mastaba\-server (1),
and the manual in
.IR share/doc/mastaba .
ROFF
} >"$page.new"
mv "$page.new" "$page"
